//! Standard input, read ahead on a thread of its own.
//!
//! The transport stops reading while its answers are not being read. A client that finishes
//! writing before it reads would then wait for the server, and the server for it.

use std::io::{self, BufRead, Cursor};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::thread;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

pub struct Input {
    chunks: UnboundedReceiver<Vec<u8>>,
    current: Cursor<Vec<u8>>,
}

impl Input {
    pub fn start() -> io::Result<Self> {
        let (sender, chunks) = unbounded_channel();
        thread::Builder::new().name("input".to_owned()).spawn(move || {
            let mut stdin = io::stdin().lock();
            loop {
                let length = match stdin.fill_buf() {
                    Ok(chunk @ [_, ..]) if sender.send(chunk.to_vec()).is_ok() => chunk.len(),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
                    _ => return,
                };
                stdin.consume(length);
            }
        })?;
        Ok(Self { chunks, current: Cursor::default() })
    }
}

impl AsyncRead for Input {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.current.fill_buf()?.is_empty() {
            self.current = Cursor::new(ready!(self.chunks.poll_recv(context)).unwrap_or_default());
        }
        Pin::new(&mut self.current).poll_read(context, buffer)
    }
}
