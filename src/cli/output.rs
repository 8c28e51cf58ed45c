//! Results go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::text::escape;

/// Prints a result. A reader that has gone away, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    write(io::stdout().lock(), text)
}

/// Prints a result in colour, where the terminal and `NO_COLOR` allow it.
pub fn print_styled(render: impl FnOnce(bool) -> String) -> io::Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => print(&render(false)),
        _ => write(anstream::stdout(), &render(true)),
    }
}

fn write(mut stdout: impl Write, text: &str) -> io::Result<()> {
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Says what was done.
pub fn note(message: &impl Display) {
    let _ = writeln!(io::stderr(), "{}", escape::terminal(&message.to_string()));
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
