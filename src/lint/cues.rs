//! One pass over a block finds the words that any of the default wording rules looks for.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::BlockView;
use crate::language::{ENGLISH, Phrases, english};
use crate::syntax::{Node, NodeKind, Role};
use crate::text::{Span, words};

/// What the rules that are on by default look for in prose.
const CUES: &[Phrases] =
    &[english::AND_OR, english::CHECKS_WHETHER, english::OPEN_ENDS, english::PLACEHOLDERS];

/// More of one rule's findings say nothing new, and each costs a walk along its line to report.
const MOST_IN_A_LINE: usize = 4;

pub struct Cue {
    span: Span,
    phrase: &'static str,
}

fn find(text: &str) -> Vec<Cue> {
    static SEARCH: LazyLock<(Vec<&str>, AhoCorasick)> = LazyLock::new(|| {
        let phrases = CUES.concat();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).kind(Some(AhoCorasickKind::DFA)).prefilter(false);
        let search = builder.build(&phrases).expect("a few short phrases fit any automaton");
        (phrases, search)
    });
    let (phrases, search) = &*SEARCH;
    let is_whole = |found: &aho_corasick::Match| {
        !text[..found.start()].ends_with(words::joins_word)
            && !text[found.end()..].starts_with(words::joins_word)
    };
    let cue = |found: aho_corasick::Match| Cue {
        span: Span::new(found.start(), found.end()),
        phrase: phrases[found.pattern().as_usize()],
    };
    search.find_iter(text).filter(is_whole).map(cue).collect()
}

impl<'a> BlockView<'a> {
    /// Where `phrases`, which must be among [`CUES`], stand outside comments, and in which node.
    pub(super) fn cues(&self, phrases: Phrases) -> impl Iterator<Item = (Span, Option<&'a Node>)> {
        let tree = self.tree;
        let all = self.cues.get_or_init(|| find(&tree.text));
        let mut run = (0, 0);
        all.iter().filter(move |cue| phrases.contains(&cue.phrase)).filter_map(move |cue| {
            let line = tree.line_at(cue.span.start);
            run = (line, if run.0 == line { run.1 + 1 } else { 1 });
            let first = match tree.lines[line].role {
                _ if run.1 > MOST_IN_A_LINE => return None,
                Role::Comment | Role::Stray => return None,
                Role::Starts(node) | Role::Continues(node) => node as usize,
                _ => return Some((cue.span, None)),
            };
            let mut nodes = tree.nodes[first..].iter().take(3);
            Some((cue.span, nodes.find(|node| node.text.contains(cue.span))))
        })
    }

    /// Those of them that are in an English step, or in a condition that is counted.
    pub(super) fn cues_in_counted(
        &self,
        phrases: Phrases,
    ) -> impl Iterator<Item = (Span, &'a Node)> {
        use crate::language::Label::{BusinessRules, Postconditions, Preconditions};
        let is_counted = |node: &Node| match node.kind {
            NodeKind::Step | NodeKind::Branch | NodeKind::Trigger => true,
            _ => node.parent.is_some_and(|parent| {
                let field = self.tree.nodes[parent as usize].kind;
                matches!(field, NodeKind::Field(Preconditions | Postconditions | BusinessRules))
            }),
        };
        let found = self.cues(phrases).filter(|_| self.language == ENGLISH);
        found.filter_map(move |(span, node)| Some((span, node.filter(|node| is_counted(node))?)))
    }

    /// The text of each step, in an English project.
    pub(super) fn english_steps(&self) -> impl Iterator<Item = Span> {
        let size = self.sized.filter(|_| self.language == ENGLISH).map(|(_, size)| size);
        size.into_iter().flat_map(|size| &size.steps).map(|step| step.text)
    }

    /// Where any of `phrases` stands in those steps. For rules that are off by default.
    pub(super) fn in_english_steps(&self, phrases: Phrases) -> impl Iterator<Item = Span> {
        self.english_steps().flat_map(move |step| {
            words::find_phrases(self.tree.slice(step), phrases)
                .map(move |it| it.shifted(step.start))
        })
    }
}
