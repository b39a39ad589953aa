//! Runs a user's own SQL, read-only, with table functions that the caller supplies.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_int};
use std::sync::Arc;

use rusqlite::ffi;
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::vtab::{
    Context, Filters, IndexConstraintOp, IndexInfo, Module, VTab, VTabConnection, VTabCursor,
};

use super::connect::{Access, OpenConnection};
use super::{Database, disk};
use crate::error::{Error, Result};

/// One cell of an answer to SQL. As JSON, a blob is its bytes in hexadecimal.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "these are SQLite's five types")]
pub enum Value {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Blob(#[serde(with = "hex")] Vec<u8>),
}

impl Value {
    fn from_sqlite(value: ValueRef<'_>) -> Value {
        match value {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(number) => Value::Integer(number),
            ValueRef::Real(number) => Value::Real(number),
            // A path need not be UTF-8.
            ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into_owned()),
            ValueRef::Blob(bytes) => Value::Blob(bytes.to_vec()),
        }
    }

    fn to_sqlite(&self) -> ValueRef<'_> {
        match self {
            Value::Null => ValueRef::Null,
            Value::Integer(number) => ValueRef::Integer(*number),
            Value::Real(number) => ValueRef::Real(*number),
            Value::Text(text) => ValueRef::Text(text.as_bytes()),
            Value::Blob(bytes) => ValueRef::Blob(bytes),
        }
    }
}

type FunctionRows = Vec<Vec<Value>>;
type RowsOf = dyn Fn(&Value) -> Result<FunctionRows> + Send + Sync + std::panic::RefUnwindSafe;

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
        const MODULE: Module<FunctionTable> = Module::eponymous_only_module();
        // The connection is not given back, so these settings reach no other job.
        let OpenConnection { connection, access } = self.acquire()?;
        connection.execute_batch("PRAGMA query_only = ON; PRAGMA cache_size = -16384")?;
        connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        for function in functions {
            connection.create_module(function.name, &MODULE, Some(function))?;
        }
        let mut statement = connection
            .prepare(sql)
            .map_err(|cause| Error::SqlSyntax(crate::error::SqliteError(cause)))?;
        if !statement.readonly() || statement.column_count() == 0 {
            return Err(Error::SqlWrites);
        }
        let names: Vec<String> = statement.column_names().map(str::to_owned).collect();
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            self.check_interest()?;
            let value = |column| row.get_ref(column).map(Value::from_sqlite);
            each(&names, (0..names.len()).map(value).collect::<Result<_, _>>()?)?;
        }
        match access {
            Access::Unlocked(stamp) if stamp != disk::stamp(self.path()) => Err(Error::Changed),
            _ => Ok(names),
        }
    }
}

#[repr(C)]
struct FunctionTable {
    base: ffi::sqlite3_vtab,
    function: TableFunction,
}

#[repr(C)]
struct FunctionCursor {
    base: ffi::sqlite3_vtab_cursor,
    function: TableFunction,
    argument: Option<Value>,
    rows: FunctionRows,
    at: usize,
}

// SAFETY: `base` is SQLite's, and is touched only by the thread that is using the connection.
unsafe impl Send for FunctionTable {}

// SAFETY: the struct is `repr(C)` and starts with SQLite's own, as the trait requires.
unsafe impl VTab for FunctionTable {
    type Aux = TableFunction;
    type Cursor<'a> = FunctionCursor;

    fn connect(
        _: &mut VTabConnection,
        function: Option<&TableFunction>,
        _: &str,
        _: &str,
        _: &str,
        _: &[&str],
    ) -> rusqlite::Result<(Cow<'static, CStr>, FunctionTable)> {
        let function = function.cloned().ok_or(rusqlite::Error::InvalidQuery)?;
        let schema = CString::new(format!(
            "CREATE TABLE x({}, argument HIDDEN)",
            function.columns.join(", ")
        ))?;
        Ok((schema.into(), FunctionTable { base: ffi::sqlite3_vtab::default(), function }))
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

    fn open(&self) -> rusqlite::Result<FunctionCursor> {
        let base = ffi::sqlite3_vtab_cursor::default();
        Ok(FunctionCursor {
            base,
            function: self.function.clone(),
            argument: None,
            rows: Vec::new(),
            at: 0,
        })
    }
}

// SAFETY: as for the table.
unsafe impl VTabCursor for FunctionCursor {
    fn filter(
        &mut self,
        _: c_int,
        _: Option<&CStr>,
        arguments: &Filters<'_>,
    ) -> rusqlite::Result<()> {
        let argument = arguments.iter().next().map_or(Value::Null, Value::from_sqlite);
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
        let value = self.rows[self.at].get(column as usize).or(self.argument.as_ref());
        context.set_result(value.map(Value::to_sqlite))
    }

    fn rowid(&self) -> rusqlite::Result<i64> {
        Ok(self.at as i64)
    }
}
