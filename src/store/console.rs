//! Runs a user's own SQL, read-only, with table functions that the caller supplies.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_int};
use std::sync::Arc;

use rusqlite::ffi;
use rusqlite::limits::Limit;
pub use rusqlite::types::Value;
use rusqlite::vtab::{
    Context, Filters, IndexConstraintOp, IndexInfo, Module, VTab, VTabConnection, VTabCursor,
};

use super::connect::{Access, Link};
use super::{Database, disk};
use crate::error::{Error, Result};

type Rows = Vec<Vec<Value>>;
type RowsOf = dyn Fn(&Value) -> Result<Rows> + Send + Sync + std::panic::RefUnwindSafe;

/// A table that SQL calls with one argument, as in `FROM positions(7)`.
#[derive(Clone)]
pub(crate) struct TableFunction {
    pub name: &'static CStr,
    pub columns: &'static [&'static str],
    pub rows: Arc<RowsOf>,
}

impl Database {
    /// Runs one statement, calling `each` with the columns' names and each row. Returns the names.
    pub(crate) fn run_sql(
        &self,
        sql: &str,
        functions: Vec<TableFunction>,
        mut each: impl FnMut(&[String], Vec<Value>) -> Result<()>,
    ) -> Result<Vec<String>> {
        const MODULE: Module<Table> = Module::eponymous_only_module();
        // The connection is not given back, so these settings reach no other job.
        let Link { connection, access } = self.acquire()?;
        connection.execute_batch("PRAGMA query_only = ON; PRAGMA cache_size = -16384")?;
        connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        for function in functions {
            connection.create_module(function.name, &MODULE, Some(function))?;
        }
        let mut statement = connection.prepare(sql).map_err(Error::SqlSyntax)?;
        if !statement.readonly() || statement.column_count() == 0 {
            return Err(Error::SqlWrites);
        }
        let names: Vec<String> = statement.column_names().map(str::to_owned).collect();
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            self.check_interest()?;
            let value = |column| match row.get_ref(column)? {
                // A path need not be UTF-8.
                rusqlite::types::ValueRef::Text(text) => {
                    Ok(Value::Text(String::from_utf8_lossy(text).into_owned()))
                }
                _ => row.get(column),
            };
            each(&names, (0..names.len()).map(value).collect::<Result<_, _>>()?)?;
        }
        match access {
            Access::Unlocked(stamp) if stamp != disk::stamp(self.path()) => Err(Error::Changed),
            _ => Ok(names),
        }
    }
}

#[repr(C)]
struct Table {
    base: ffi::sqlite3_vtab,
    function: TableFunction,
}

#[repr(C)]
struct Cursor {
    base: ffi::sqlite3_vtab_cursor,
    function: TableFunction,
    argument: Option<Value>,
    rows: Rows,
    at: usize,
}

// SAFETY: `base` is SQLite's, and is touched only by the thread that is using the connection.
unsafe impl Send for Table {}

// SAFETY: the struct is `repr(C)` and starts with SQLite's own, as the trait requires.
unsafe impl VTab for Table {
    type Aux = TableFunction;
    type Cursor<'a> = Cursor;

    fn connect(
        _: &mut VTabConnection,
        function: Option<&TableFunction>,
        _: &str,
        _: &str,
        _: &str,
        _: &[&str],
    ) -> rusqlite::Result<(Cow<'static, CStr>, Table)> {
        let function = function.cloned().ok_or(rusqlite::Error::InvalidQuery)?;
        let schema = CString::new(format!(
            "CREATE TABLE x({}, argument HIDDEN)",
            function.columns.join(", ")
        ))?;
        Ok((schema.into(), Table { base: ffi::sqlite3_vtab::default(), function }))
    }

    fn best_index(&self, info: &mut IndexInfo) -> rusqlite::Result<bool> {
        let argument = info.constraints().position(|constraint| {
            constraint.column() as usize == self.function.columns.len()
                && constraint.operator() == IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_EQ
                && constraint.is_usable()
        });
        let Some(argument) = argument else { return Ok(false) };
        let mut usage = info.constraint_usage(argument);
        usage.set_argv_index(1);
        usage.set_omit(true);
        info.set_estimated_cost(100.0);
        Ok(true)
    }

    fn open(&self) -> rusqlite::Result<Cursor> {
        let base = ffi::sqlite3_vtab_cursor::default();
        Ok(Cursor {
            base,
            function: self.function.clone(),
            argument: None,
            rows: Vec::new(),
            at: 0,
        })
    }
}

// SAFETY: as for the table.
unsafe impl VTabCursor for Cursor {
    fn filter(
        &mut self,
        _: c_int,
        _: Option<&CStr>,
        arguments: &Filters<'_>,
    ) -> rusqlite::Result<()> {
        let argument: Value = arguments.get(0)?;
        // In a join the same call can come once for every outer row.
        if self.argument.as_ref() != Some(&argument) {
            self.rows = (self.function.rows)(&argument)
                .map_err(|error| rusqlite::Error::ModuleError(error.to_string()))?;
            self.argument = Some(argument);
        }
        self.at = 0;
        Ok(())
    }

    fn next(&mut self) -> rusqlite::Result<()> {
        self.at += 1;
        Ok(())
    }

    fn eof(&self) -> bool {
        self.at >= self.rows.len()
    }

    fn column(&self, context: &mut Context, column: c_int) -> rusqlite::Result<()> {
        context.set_result(self.rows[self.at].get(column as usize).or(self.argument.as_ref()))
    }

    fn rowid(&self) -> rusqlite::Result<i64> {
        Ok(self.at as i64)
    }
}
