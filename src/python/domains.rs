//! Opens the domain that a call from Python names. The last graph stays loaded, so that a loop of
//! queries reads it only once.

use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::SystemTime;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use super::call::exception;
use super::process::{LoadedGraph, Process};
use crate::base::error::Error;
use crate::board::open::is_puzzle_file;
use crate::graph::kind_and_path;
use crate::options::table::{COORDINATES, COST, ENCODING, ESTIMATES, MAX_MEMORY, PUZZLE};
use crate::options::{Opt, Request, values};
use crate::solver::DomainRef;
use crate::text::decode::Source;
use crate::text::lines::{Lines, PIECE_BYTES};
use crate::text::memory::ReadingMemory;
use crate::text::workbook::workbook_or_text;

/// The contents of files that Python has made in memory: each a name, and then its text.
const TEXTS: Opt<String> = Opt::field("texts", values::text);

/// Opens the domain, and turns its notes into warnings.
pub(super) fn open(py: Python<'_>, request: &Request) -> PyResult<DomainRef> {
    let key = key_of(request).map_err(exception)?;
    let (loaded, memory) = Process::with(py, |process| {
        process.graph.take_if(|graph| key.as_ref().is_some_and(|key| *key != graph.key));
        (
            process.graph.as_ref().filter(|_| key.is_some()).map(|graph| graph.domain.clone()),
            process.memory(),
        )
    });
    if let Some(domain) = loaded {
        return Ok(domain);
    }
    let read = || read(request, ReadingMemory::new(memory.limit(request.get(&MAX_MEMORY)?)));
    let (domain, notes) = py.detach(read).map_err(exception)?;
    for note in notes {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 4)?;
    }
    key.into_iter().for_each(|key| {
        Process::with(py, |process| {
            process.graph = Some(LoadedGraph { key, domain: domain.clone() })
        })
    });
    Ok(domain)
}

/// Everything that a graph depends on, or `None` if the domain is not a graph.
fn key_of(request: &Request) -> Result<Option<(String, Vec<OsString>)>, Error> {
    let name = request.get_or_default(&PUZZLE)?;
    let Some((_, path)) = kind_and_path(&name) else { return Ok(None) };
    let stamp = |path: PathBuf| -> Option<(PathBuf, u64, SystemTime)> {
        let about = fs::metadata(&path).ok()?;
        Some((fs::canonicalize(path).ok()?, about.len(), about.modified().ok()?))
    };
    let files = [Some(path.into()), request.path(&ESTIMATES)?, request.path(&COORDINATES)?]
        .map(|path| stamp(path?));
    let options = (request.graph_options()?, request.get(&COST)?, request.get(&ENCODING)?);
    Ok(Some((format!("{name} {files:?} {options:?}"), request.texts(&TEXTS.spec)?.into())))
}

fn read(request: &Request, memory: ReadingMemory) -> Result<(DomainRef, Vec<String>), Error> {
    let (send_note, notes) = mpsc::channel();
    let domain = request.domain(&|path| {
        lines(request, path, is_puzzle_file(&path.to_string_lossy()), (memory, &send_note))
    })?;
    let notes = notes.try_iter().chain(domain.notes().iter().cloned()).collect();
    Ok((domain, notes))
}

/// Opens a file, or a text that Python has made in memory under that name.
pub(super) fn lines(
    request: &Request,
    path: &Path,
    is_usually_utf8: bool,
    (memory, send_note): (ReadingMemory, &mpsc::Sender<String>),
) -> Result<Lines, Error> {
    let text = request.texts(&TEXTS.spec)?.chunks_exact(2).find(|pair| Path::new(&pair[0]) == path);
    let bytes: Box<dyn Read + Send> = match text {
        Some(pair) => Box::new(Cursor::new(pair[1].clone().into_encoded_bytes())),
        None => {
            Box::new(File::open(path).map_err(|cause| Error::unreadable(path.display(), cause))?)
        }
    };
    let (send_note, name) = (send_note.clone(), path.display().to_string());
    let source = Source {
        encoding: request.get(&ENCODING)?,
        is_usually_utf8: text.is_some() || is_usually_utf8,
        note: Box::new(move |note| drop(send_note.send(format!("{name}: {note}")))),
        ..Source::new(BufReader::with_capacity(PIECE_BYTES, bytes))
    };
    workbook_or_text(source, memory).map_err(|error| error.in_file(path.display()))
}
