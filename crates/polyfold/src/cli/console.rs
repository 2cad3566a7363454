//! Messages on standard error. Colour and progress appear only on a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};

pub(super) fn error(message: impl Display) {
    say(AnsiColor::Red, "error", message);
}

pub(super) fn warning(message: impl Display) {
    say(AnsiColor::Yellow, "warning", message);
}

/// A line of ours among those of a build.
pub(super) fn status(message: impl Display) {
    say(AnsiColor::Green, "polyfold", message);
}

pub(super) fn has_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// One write carries the line, so that those of parallel jobs do not mix.
fn say(colour: AnsiColor, label: &str, message: impl Display) {
    let style = if has_colour(&io::stderr()) { colour.on_default().bold() } else { Style::new() };
    _ = io::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
}

/// Does `work`, which must print nothing. After a second, a line says for how long it has been `doing` so.
pub(super) fn with_progress<T>(doing: impl Display, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_none_or(|term| term == "dumb") {
        return work();
    }
    let (doing, (running, ended)) = (doing.to_string(), mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut seconds = 0;
            while ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                seconds += 1;
                _ = write!(io::stderr(), "\r{doing}... {seconds} s");
            }
            if seconds > 0 {
                _ = write!(io::stderr(), "\r\x1b[K");
            }
        });
        let _running = running;
        work()
    })
}
