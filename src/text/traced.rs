//! Text that was gathered from a document, and remembers where each part of it stands there.

use std::ops::Deref;

use smallvec::SmallVec;

use super::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traced {
    text: String,
    /// In the order of `text`. What lies between two of them is ours, such as a table row's colon.
    /// Most lines are a marker and a text.
    runs: SmallVec<[Run; 2]>,
}

/// A part of the text, and what it was made from: `&` from `&amp;`, but mostly from itself.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    own: Span,
    source: Span,
}

impl Run {
    /// Where a part of this run stands in the source.
    fn source_of(self, part: Span) -> Span {
        if self.own.len() != self.source.len() {
            return self.source;
        }
        let place = |at: u32| at.clamp(self.own.start, self.own.end) - self.own.start;
        Span { start: place(part.start), end: place(part.end) }.shifted(self.source.start)
    }
}

impl Traced {
    /// Text that was made from this part of the source.
    pub fn new(text: &str, source: Span) -> Self {
        let mut traced = Self::default();
        traced.push(text, source);
        traced
    }

    /// Text that stands nowhere in the source.
    pub fn ours(text: &str) -> Self {
        Self { text: text.to_owned(), runs: SmallVec::new() }
    }

    /// With room for so many bytes.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), runs: SmallVec::new() }
    }

    pub fn push_ours(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Adds text that was made from this part of the source.
    pub fn push(&mut self, text: &str, source: Span) {
        let own = Span::new(self.text.len(), self.text.len() + text.len());
        self.text.push_str(text);
        let goes_on = |last: &Run| {
            let is_verbatim = last.own.len() == last.source.len() && own.len() == source.len();
            is_verbatim && last.own.end == own.start && last.source.end == source.start
        };
        match self.runs.last_mut() {
            Some(last) if goes_on(last) => (last.own.end, last.source.end) = (own.end, source.end),
            _ if own.is_empty() => {}
            _ => self.runs.push(Run { own, source }),
        }
    }

    /// Adds a part of another text, which must be a slice of it.
    pub fn push_from(&mut self, other: &Self, part: &str) {
        let part = Span::locate(part, other);
        let mut done = part.start;
        for run in other.runs_in(part) {
            let own = Span { start: run.own.start.max(part.start), end: run.own.end.min(part.end) };
            self.push_ours(Span { start: done, end: own.start }.of(other));
            self.push(own.of(other), run.source_of(own));
            done = own.end;
        }
        self.push_ours(Span { start: done, end: part.end }.of(other));
    }

    /// Keeps the first `length` bytes.
    pub fn truncate(&mut self, length: usize) {
        if length < self.len() {
            *self = self.part(&self[..length]);
        }
    }

    /// A slice of this text, on its own.
    pub fn part(&self, part: &str) -> Self {
        let mut traced = Self::default();
        traced.push_from(self, part);
        traced
    }

    /// Where a span of this text stands in the source. What is ours stands before the next run.
    pub fn source_of(&self, span: Span) -> Span {
        let mut sources = self.runs_in(span).map(|run| run.source_of(span));
        match sources.next() {
            Some(first) => sources.fold(first, |all, it| all.to(Span::at(all.end.max(it.end)))),
            None => match self.runs.get(self.first_after(span.start)) {
                Some(next) => Span::at(next.source_of(span).start),
                None => Span::at(self.runs.last().map_or(0, |last| last.source.end)),
            },
        }
    }

    /// Where an offset of the source stands in this text. Markup stands nowhere.
    pub fn offset_of(&self, source: u32) -> Option<u32> {
        let touched = self.runs.iter().filter(|run| run.source.touches(source));
        let run = touched.min_by_key(|run| source == run.source.end)?;
        Some(match source - run.source.start {
            _ if source == run.source.end => run.own.end,
            inside if run.own.len() == run.source.len() => run.own.start + inside,
            _ => run.own.start,
        })
    }

    fn first_after(&self, offset: u32) -> usize {
        self.runs.partition_point(|run| run.own.end <= offset)
    }

    fn runs_in(&self, span: Span) -> impl Iterator<Item = &Run> {
        let after = self.runs[self.first_after(span.start)..].iter();
        after.take_while(move |run| run.own.start < span.end)
    }
}

impl Deref for Traced {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

#[test]
fn each_part_leads_back_to_its_source_through_any_copy() {
    let source = "**Pay** &amp; go";
    let mut line = Traced::ours("1. ");
    line.push("Pay", Span::new(2, 5));
    line.push(" ", Span::new(7, 8));
    line.push("&", Span::new(8, 13));
    line.push(" go", Span::new(13, 16));
    let copy = line.part(&line[1..]);
    let written = |word: &str| {
        let at = copy.find(word).unwrap();
        copy.source_of(Span::new(at, at + word.len())).of(source)
    };
    assert_eq!(&*copy, ". Pay & go");
    assert_eq!(["ay", "&", "y & g", "."].map(written), ["ay", "&amp;", "y** &amp; g", ""]);
    let offsets = [0, 3, 5, 6, 10, 13].map(|source| copy.offset_of(source));
    assert_eq!(offsets, [None, Some(3), Some(5), None, Some(6), Some(7)]);
}
