//! One `git cat-file` process, which answers every read.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use super::repository::cannot_start;
use super::{GitError, Hash, Repository};

/// Requests that surely fit a pipe, so that git and we never both wait to write.
const PIPE_BYTES: usize = 4000;

pub enum Object {
    Found {
        hash: Hash,
        is_blob: bool,
        bytes: Vec<u8>,
    },
    TooLarge,
    /// A link that leads out of the repository.
    Outside,
    Missing,
}

pub struct Objects {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

pub fn incomplete() -> GitError {
    GitError(
        "git could not read part of that revision; fetch it in full, or check the repository \
         with `git fsck`"
            .to_owned(),
    )
}

impl Objects {
    pub fn start(repository: &Repository) -> Result<Self, GitError> {
        let mut command = repository.command();
        command.args(["cat-file", "--batch", "--follow-symlinks"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| cannot_start(&error))?;
        let (requests, replies) =
            child.stdin.take().zip(child.stdout.take()).ok_or_else(incomplete)?;
        Ok(Self { child, requests, replies: BufReader::with_capacity(1 << 16, replies) })
    }

    /// A name is a hash, or `hash:path`.
    pub fn read_one(&mut self, name: String, limit: u64) -> Result<Object, GitError> {
        Ok(self.read(&[name], limit)?.pop().unwrap_or(Object::Missing))
    }

    /// One object for each name.
    pub fn read(&mut self, names: &[String], limit: u64) -> Result<Vec<Object>, GitError> {
        let mut objects = Vec::with_capacity(names.len());
        let longest = names.iter().map(String::len).max().unwrap_or(0);
        for chunk in names.chunks((PIPE_BYTES / (longest + 1)).max(1)) {
            // A line break in a path would pass for a second request.
            let lines: String = chunk.iter().map(|name| name.replace('\n', "?") + "\n").collect();
            self.requests.write_all(lines.as_bytes()).map_err(|_| incomplete())?;
            for _ in chunk {
                objects.push(self.reply(limit).map_err(|_| incomplete())?);
            }
        }
        Ok(objects)
    }

    fn reply(&mut self, limit: u64) -> io::Result<Object> {
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        if header.ends_with(" missing\n") {
            return Ok(Object::Missing);
        }
        let words: Vec<&str> = header.split_whitespace().collect();
        let size: u64 =
            words.last().and_then(|size| size.parse().ok()).ok_or(io::ErrorKind::InvalidData)?;
        let mut body = self.replies.by_ref().take(size + 1);
        if size > limit {
            io::copy(&mut body, &mut io::sink())?;
            return Ok(Object::TooLarge);
        }
        let mut bytes = vec![0; size as usize + 1];
        body.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(match Hash::parse(words[0]) {
            Some(hash) => Object::Found { hash, is_blob: words.get(1) == Some(&"blob"), bytes },
            None if words[0] == "symlink" => Object::Outside,
            None => Object::Missing,
        })
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        // It only reads, so nothing is lost by stopping it, and it may be gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
