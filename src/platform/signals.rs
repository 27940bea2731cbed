//! Handles the signals that ask the command-line program to stop, such as Ctrl-C, by calling a function that
//! the program supplies. It also makes a write past the file size limit fail with an error instead of killing
//! the process. Only that program uses this file. The library installs no signal handler.

use std::io;

/// A request from outside the process to stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StopSignal {
    /// Someone pressed Ctrl-C.
    Interrupt,
    /// SIGTERM or SIGHUP arrived, from a job scheduler, `timeout` or a terminal that was closed.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has these signals"))]
    Terminate,
}

/// Calls `handler` on a thread of its own for each request to stop.
///
/// SIGTERM and SIGHUP stay ignored if they were ignored at the start, as under `nohup`. SIGINT is
/// always handled, because a shell ignores it for every job that a script puts in the background.
#[cfg(unix)]
pub(crate) fn on_stop(mut handler: impl FnMut(StopSignal) + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let handled = [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(handled.chain([SIGINT]))?;
    let listen = move || {
        for signal in &mut signals {
            handler(if signal == SIGINT { StopSignal::Interrupt } else { StopSignal::Terminate });
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

/// Calls `handler` on a thread of its own for each Ctrl-C or Ctrl-Break.
#[cfg(windows)]
pub(crate) fn on_stop(mut handler: impl FnMut(StopSignal) + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(move || handler(StopSignal::Interrupt)).map_err(io::Error::other)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface reads a signal's action")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With no new action, the call only writes the
    // present one into it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write past the file size limit (`ulimit -f`) fail with an error. By default, such a
/// write kills the process with SIGXFSZ.
#[cfg(unix)]
pub(crate) fn survive_file_size_limit() {
    // Installing any handler has that effect, so nothing needs to read the flag.
    let flag = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, flag));
}

#[cfg(not(unix))]
pub(crate) fn survive_file_size_limit() {}
