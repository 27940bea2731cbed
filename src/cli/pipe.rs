//! Reads from a pipe or a terminal in such a way that Ctrl-C can interrupt a wait for more input.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crossbeam::channel::{Receiver, RecvTimeoutError, bounded};

const CHUNK_BYTES: usize = 64 << 10;
/// How long a read waits for input before it checks for Ctrl-C again.
const PATIENCE: Duration = Duration::from_millis(50);

/// A reader that can be cancelled. A background thread makes the blocking reads and sends the data
/// over a channel. If that thread is still blocked at the end, it is abandoned.
pub struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    cancelled: Arc<AtomicBool>,
}

impl Pipe {
    pub fn new(
        mut source: impl Read + Send + 'static,
        cancelled: Arc<AtomicBool>,
    ) -> io::Result<Self> {
        let (send, chunks) = bounded(1);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = source.read(&mut buffer).map(|length| buffer[..length].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || send.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), cancelled })
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(PATIENCE) {
                _ if self.cancelled.load(Relaxed) => {
                    return Err(io::Error::other("it was interrupted"));
                }
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
