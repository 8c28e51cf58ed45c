//! Turns the client's bytes into events. Whatever they are, reading goes on with the next message.

use std::io::{BufRead, Read};
use std::sync::mpsc::Sender;

use serde::Deserialize;
use serde_json::{Deserializer, Value, json};

use super::buffer::from_utf16;
use super::message::{Event, Failure, Message};

pub fn read(mut input: impl BufRead, events: &Sender<Event>) {
    let deliver = |body: &[u8]| decode(body).into_iter().for_each(|it| drop(events.send(it)));
    let (mut line, mut length) = (Vec::new(), None);
    while input.read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        let (before, stated) = split_at_length(&line);
        // After a wrong or missing length, a body or its end is left in front of the next header.
        if before.contains(&b'}') {
            deliver(before);
        }
        length = stated.or(length);
        if let Some(length) = length.take_if(|_| line.trim_ascii().is_empty()) {
            line.clear();
            let _ = input.by_ref().take(length.into()).read_to_end(&mut line);
            deliver(&line);
        }
        line.clear();
    }
    let _ = events.send(Event::InputEnded);
}

/// `"}}content-length:12` gives `"}}` and 12. Other headers mean nothing to us.
fn split_at_length(line: &[u8]) -> (&[u8], Option<u32>) {
    const NAME: &[u8] = b"content-length:";
    let Some(at) = line.windows(NAME.len()).rposition(|it| it.eq_ignore_ascii_case(NAME)) else {
        return (line, None);
    };
    (&line[..at], String::from_utf8_lossy(&line[at + NAME.len()..]).trim().parse().ok())
}

fn decode(body: &[u8]) -> Vec<Event> {
    let parsed = serde_json::from_slice(body).or_else(|_| serde_json::from_str(&mended(body)));
    let (id, failure) = match parsed {
        Ok(Value::Object(mut fields)) => {
            let mut take = |name| fields.remove(name);
            match (take("id").filter(|id| !id.is_null()), take("method"), take("error")) {
                (id, Some(Value::String(method)), _) => {
                    let params = take("params").unwrap_or_default();
                    return vec![Event::Message(Message { id, method, params })];
                }
                (_, None, Some(error)) if !error.is_null() => {
                    log::warn!("the editor refused a request, with code {}", error["code"]);
                    return Vec::new();
                }
                // Nothing that the server asks has an answer that it needs.
                (Some(_), None, _) if take("params").is_none() => return Vec::new(),
                (id, ..) => (id.unwrap_or_default(), Failure::NotAMessage),
            }
        }
        Ok(_) => (Value::Null, Failure::NotAMessage),
        Err(_) => (Value::Null, Failure::NotJson),
    };
    lost_edit(&mended(body)).into_iter().chain([Event::Undecodable(id, failure)]).collect()
}

/// What seems to have been an edit goes on without its changes, so that it fails as an edit does.
fn lost_edit(body: &str) -> Option<Event> {
    let signs = ["/didOpen", "/didChange\"", "/didClose", "\"contentChanges\""];
    signs.into_iter().find(|sign| body.contains(sign))?;
    let value = body.split_once("\"uri\"").and_then(|(_, rest)| rest.split_once(':'));
    let uri = value.and_then(|(_, it)| String::deserialize(&mut Deserializer::from_str(it)).ok());
    let (method, params) = ("textDocument/didChange".into(), json!({"textDocument": {"uri": uri}}));
    Some(Event::Message(Message { id: None, method, params }))
}

/// Replaces what a Rust string cannot hold by something as wide, so that columns stay right:
/// `?` for a byte that is not UTF-8, and a stand-in for half an emoji, such as `\ud83d`.
fn mended(body: &[u8]) -> String {
    let chunks =
        body.utf8_chunks().map(|it| [it.valid(), &"?".repeat(it.invalid().len())].concat());
    let text: String = chunks.collect();
    let (mut mended, mut rest) = (String::new(), text.as_str());
    while let Some(at) = rest.find('\\') {
        let halves: Vec<u16> = rest.as_bytes()[at..].chunks(6).map_while(escaped_half).collect();
        // An escaped backslash is passed whole: `\\ud83d` is no half.
        let passed = if rest[at..].starts_with(r"\\") { 2 } else { usize::from(halves.is_empty()) };
        mended += &rest[..at + passed];
        rest = &rest[at + passed + 6 * halves.len()..];
        mended += &from_utf16(halves);
    }
    mended + rest
}

fn escaped_half(escape: &[u8]) -> Option<u16> {
    let digits = str::from_utf8(escape.strip_prefix(br"\u")?).ok()?;
    u16::from_str_radix(digits, 16).ok().filter(|unit| (0xd800..0xe000).contains(unit))
}
