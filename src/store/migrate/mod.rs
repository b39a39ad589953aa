//! Brings a database to the current format, in the writer's first transaction. A run that is
//! killed leaves the old format as it was.

mod format_1;
mod format_2;

use super::Writer;
use super::database::{APPLICATION_ID, FORMAT};
use crate::error::Result;
use crate::progress::Observer;

/// The work of a migration that SQL cannot do.
type Conversion = fn(&mut Writer, &dyn Observer) -> Result<()>;

/// Each takes the schema one format on, and then converts the rows. A released one is never changed.
const MIGRATIONS: [(&str, Conversion); FORMAT as usize] = [
    (include_str!("../../../migrations/0001_first_schema.sql"), |_, _| Ok(())),
    (include_str!("../../../migrations/0002_identity_and_edits.sql"), format_1::convert),
    (include_str!("../../../migrations/0003_log_of_actions.sql"), format_2::convert),
];

impl Writer {
    pub(super) fn migrate(&mut self, format: u32, observer: &dyn Observer) -> Result<()> {
        if format >= FORMAT {
            return Ok(());
        }
        for (schema, convert) in &MIGRATIONS[format as usize..] {
            self.connection().execute_batch(schema)?;
            convert(self, observer)?;
        }
        let connection = self.connection();
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        Ok(connection.pragma_update(None, "user_version", FORMAT)?)
    }
}
