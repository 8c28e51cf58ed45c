//! PDF with a text layer. A page has only signs and rules at positions, so lines, tables and
//! headings are found from its layout.

mod accents;
mod fields;
mod fonts;
mod furniture;
mod grid;
mod headings;
mod ink;
mod links;
mod margins;
mod paragraphs;
mod strips;
mod tables;

use std::io::Read;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use flate2::read::ZlibDecoder;
use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::object::{Dict, Name, Object};
use hayro_interpret::hayro_syntax::{Filter, LoadPdfError, Pdf};

use self::fonts::Fonts;
use self::grid::Page;
use self::ink::Ink;
use super::Refusal;
use crate::import::outline::Block;

const MAX_PAGES: usize = 2000;
/// Signs and rules, in all.
const MAX_MARKS: usize = 5_000_000;
/// For all but its pictures, which are never unpacked.
const MAX_UNPACKED: u64 = 256 << 20;
const MAX_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is a PDF that needs a password; save a copy without one")]
    Locked,
    #[error("is a damaged PDF; export it again")]
    Damaged,
    #[error(
        "is a PDF with no text, such as a scan; use its original, or run text recognition (OCR)"
    )]
    Scan,
    #[error(
        "is a PDF whose fonts do not say which letters they show; use its original, or run text recognition (OCR)"
    )]
    UnknownLetters,
    #[error("is a PDF with too many pages, or too much on them; split it into smaller files")]
    TooLarge,
}

/// What to say of a file of which only these pages cannot be read.
pub fn gap(pages: &[u32]) -> Option<String> {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<String> = pages.chunk_by(|a, b| a + 1 == *b).map(run).collect();
    let noun = if pages.len() == 1 { "page" } else { "pages" };
    (!pages.is_empty()).then(|| {
        format!(
            "has no text that can be read on {noun} {}, as on a scan, so only the rest is counted; use \
             its original, run text recognition (OCR), or save a copy without the {noun}",
            runs.join(", ")
        )
    })
}

/// A PDF is a program for drawing pages, which may never end. So it runs on a thread of its own.
pub fn read(bytes: &[u8]) -> Result<Vec<Block>, Refusal> {
    const STACK: usize = 16 << 20;
    let (bytes, (sender, receiver)) = (bytes.to_vec(), mpsc::channel());
    // If the thread fails, or cannot start, the channel says so.
    let _ = std::thread::Builder::new().stack_size(STACK).spawn(move || sender.send(blocks(bytes)));
    match receiver.recv_timeout(MAX_TIME) {
        Ok(blocks) => Ok(blocks?),
        Err(RecvTimeoutError::Timeout) => Err(Unreadable::TooLarge.into()),
        Err(RecvTimeoutError::Disconnected) => Err(Unreadable::Damaged.into()),
    }
}

fn blocks(bytes: Vec<u8>) -> Result<Vec<Block>, Unreadable> {
    // The library reads what it can of a file that was cut off, which would hide the missing pages.
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    memchr::memmem::rfind(&bytes[end.saturating_sub(2048)..end], b"%%EOF")
        .ok_or(Unreadable::Damaged)?;
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unreadable::Locked,
        LoadPdfError::Invalid => Unreadable::Damaged,
    })?;
    if pdf.pages().len() > MAX_PAGES {
        return Err(Unreadable::TooLarge);
    }
    if declared_pages(&pdf).is_some_and(|count| count > pdf.pages().len()) {
        return Err(Unreadable::Damaged);
    }
    check_streams(&pdf)?;
    let mut fonts = Fonts::new(pdf.metadata().producer.as_deref().unwrap_or_default());
    let (cache, mut room) = (InterpreterCache::new(), MAX_MARKS);
    let mut inks = Vec::new();
    for page in pdf.pages().iter() {
        if page.raw().contains_key(b"Contents") && page.page_stream().is_none() {
            return Err(Unreadable::Damaged);
        }
        let ink = Ink::of(page, &cache, &mut fonts, room);
        room = room.checked_sub(ink.marks()).ok_or(Unreadable::TooLarge)?;
        // Its text, or the fonts for it, were lost.
        let is_lost = ink.is_blank() && page.page_stream().is_none_or(draws_text);
        inks.push(if is_lost { ink.unread() } else { ink });
    }
    outline(inks, &fonts.bold())
}

/// `bold` says which fonts are.
fn outline(mut inks: Vec<Ink>, bold: &[bool]) -> Result<Vec<Block>, Unreadable> {
    let has_unknown = inks.iter().any(|ink| ink.is_unreadable() && ink.unknown() > 0);
    // A first page that is a picture, before one with text, is a cover.
    let has_cover = inks.get(1).is_some_and(|second| !second.is_unreadable());
    for ink in inks.iter_mut().skip(usize::from(has_cover)).filter(|ink| ink.is_unreadable()) {
        *ink = ink.unread();
    }
    let unknown: usize = inks.iter().map(Ink::unknown).sum();
    if unknown * 10 > inks.iter().map(Ink::letters).sum() {
        return Err(Unreadable::UnknownLetters);
    }
    let mut pages: Vec<Page> =
        inks.into_iter().zip(1..).map(|(ink, number)| Page::of(ink, number, bold)).collect();
    furniture::remove(&mut pages);
    if !pages.iter().flat_map(Page::strips).any(|it| it.text.contains(char::is_alphabetic)) {
        return Err(if has_unknown { Unreadable::UnknownLetters } else { Unreadable::Scan });
    }
    Ok(paragraphs::outline(pages))
}

fn draws_text(program: &[u8]) -> bool {
    program.windows(2).any(|operator| operator.eq_ignore_ascii_case(b"Tj"))
}

fn declared_pages(pdf: &Pdf) -> Option<usize> {
    let root: Dict = pdf.xref().get(pdf.xref().root_id())?;
    root.get::<Dict>(b"Pages")?.get(b"Count")
}

/// The library unpacks streams without a limit, and passes over the damage in them.
fn check_streams(pdf: &Pdf) -> Result<(), Unreadable> {
    let mut room = MAX_UNPACKED;
    for object in pdf.objects() {
        let Object::Stream(stream) = object else { continue };
        let is_picture = stream.dict().get::<Name>(b"Subtype").is_some_and(|it| &*it == b"Image");
        if is_picture || stream.filters()[..] != [Filter::FlateDecode] {
            continue;
        }
        let packed = stream.raw_data();
        match std::io::copy(&mut ZlibDecoder::new(&*packed).take(room + 1), &mut std::io::sink()) {
            Ok(length) => room = room.checked_sub(length).ok_or(Unreadable::TooLarge)?,
            Err(_) if packed.is_empty() => {}
            Err(_) => return Err(Unreadable::Damaged),
        }
    }
    Ok(())
}
