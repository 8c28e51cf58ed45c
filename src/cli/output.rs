//! Results go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::text::escape;

/// Prints a result. A reader that has gone away, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn error(message: &impl Display) {
    say("error", AnsiColor::Red, message);
}

pub fn warning(message: &impl Display) {
    say("warning", AnsiColor::Yellow, message);
}

fn say(level: &str, colour: AnsiColor, message: &impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let message = message.to_string();
    // With stderr gone there is nowhere left to report a failure to write.
    let _ = writeln!(anstream::stderr(), "{style}{level}:{style:#} {}", escape::terminal(&message));
}
