//! The extension module `hopsearch._native`, which the Python package wraps. Options arrive as
//! JSON, and results go back as JSON.

mod boards;
mod call;
mod callback;
mod domains;
mod exit;
mod process;
mod results;
mod space;
mod states;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `search` command, and returns its exit code.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(words))
}

// This module needs the global interpreter lock (GIL). The state that calls share is safe across a
// fork only because the GIL guards it.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module
        .py()
        .import("atexit")?
        .call_method1("register", (wrap_pyfunction!(exit::end_calls, module)?,))?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(boards::run, module)?)?;
    module.add_function(wrap_pyfunction!(boards::options, module)?)?;
    module.add_function(wrap_pyfunction!(boards::is_board, module)?)?;
    module.add_function(wrap_pyfunction!(results::report, module)?)?;
    module.add_function(wrap_pyfunction!(states::search, module)?)
}
