//! Runs `grammar/values.pest`, which gives a value its shape. The tables beside this file have its words.

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use crate::text::{Span, words};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/values.pest"]
struct Grammar;

/// The named parts of a text that has some shape.
pub struct Parts<'a>(Pairs<'a, Rule>);

impl<'a> Parts<'a> {
    /// `None` when `text` does not have this shape.
    pub fn of(shape: Rule, text: &'a str) -> Option<Self> {
        Grammar::parse(shape, text).ok().map(Self)
    }

    /// The outermost parts of one kind, each with its own parts.
    pub fn each(&self, rule: Rule) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let found = self.0.clone().filter(move |part| part.as_rule() == rule);
        found.map(|part: Pair<'a, Rule>| (part.as_str(), Self(part.into_inner())))
    }

    /// The text of each part of one kind, at any depth.
    pub fn all(&self, rule: Rule) -> impl Iterator<Item = &'a str> + use<'a> {
        let found = self.0.clone().flatten().filter(move |part| part.as_rule() == rule);
        found.map(|part| part.as_str())
    }

    pub fn get(&self, rule: Rule) -> Option<&'a str> {
        self.all(rule).next()
    }
}

/// The name and the value of each pair on a line under `Cost drivers` or its like. The spans count
/// from the start of `line`, and a value may be empty.
pub fn pairs(line: &str) -> Vec<(Span, Span)> {
    let Some(Parts(found)) = Parts::of(Rule::pairs, line) else {
        return vec![(Span::new(0, line.len()), Span::at(line.len() as u32))];
    };
    let span = |part: Pair<Rule>| Span::locate(words::trim(part.as_str()), line);
    let name_and_value = |pair: Pair<Rule>| {
        let mut parts = pair.into_inner();
        Some((span(parts.next()?), span(parts.next()?)))
    };
    found.filter_map(name_and_value).collect()
}

/// The `off` of `off (agreed in May)`.
pub fn without_reason(text: &str) -> &str {
    Parts::of(Rule::explained_choice, text).and_then(|it| it.get(Rule::choice)).unwrap_or(text)
}

/// The entries of a list such as `web, mobile; phase 2 (later, perhaps)`.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    let parts = Parts::of(Rule::list, text);
    let whole = parts.is_none().then_some(text);
    parts.into_iter().flat_map(|parts| parts.all(Rule::item)).chain(whole)
}

/// The files, folders and patterns on a line of `Sources`.
pub fn paths(line: &str) -> impl Iterator<Item = &str> {
    let found = Parts::of(Rule::paths, line).into_iter().flat_map(|parts| parts.0);
    let found = found.flat_map(|all| all.into_inner());
    found.map(|path| words::trim(path.as_str())).filter(|path| !path.is_empty())
}

/// One entry of a list of names, such as `Secondary: Bank - pays the fee`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Named<'a> {
    /// A role, or else the name itself with a remark after the colon.
    pub before_colon: Option<&'a str>,
    pub name: &'a str,
    /// Whether a remark follows `name`, outside brackets.
    pub has_remark: bool,
}

/// Nearly every use case lists one plain name, such as `Desk clerk`, which needs no parser.
pub fn names(text: &str) -> impl Iterator<Item = Named<'_>> {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || c == ' ');
    let parsed = if is_plain { None } else { parse_names(text) };
    let whole = Named { before_colon: None, name: words::trim(text), has_remark: false };
    parsed.is_none().then_some(whole).into_iter().chain(parsed.into_iter().flatten())
}

fn parse_names(text: &str) -> Option<impl Iterator<Item = Named<'_>>> {
    Some(Parts::of(Rule::names, text)?.each(Rule::named).map(|(entry, parts)| Named {
        before_colon: parts.get(Rule::role_or_name).map(words::trim),
        name: words::trim(parts.get(Rule::name).unwrap_or(entry)),
        has_remark: parts.get(Rule::remark).is_some(),
    }))
}

/// The words of `prose` that have the form of an id, such as `UC-4`.
///
/// An id has a digit inside a word. Most steps have none ("Resume at step 3"), and need no parser.
pub fn ids(prose: &str) -> impl Iterator<Item = &str> {
    let is_inner_digit =
        |two: &[u8]| two[1].is_ascii_digit() && two[0] != b' ' && !two[0].is_ascii_digit();
    let may_have_one = prose.as_bytes().windows(2).any(is_inner_digit);
    may_have_one.then(|| parse_ids(prose)).into_iter().flatten()
}

fn parse_ids(prose: &str) -> impl Iterator<Item = &str> {
    Parts::of(Rule::prose, prose).into_iter().flat_map(|parts| parts.all(Rule::id))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_line_is_cut_into_pairs() {
        for (line, expected) in [
            ("security: 5", "security=5"),
            ("T1 = 4,5, T2：3;", "T1=4,5|T2=3"),
            ("ease of use 5; reuse 2 (a library)", "ease of use=5|reuse=2 (a library)"),
            ("security: 4 (payments, personal data)", "security=4 (payments, personal data)"),
            ("security: 4 (see: PCI), reuse: 3", "security=4 (see: PCI)|reuse=3"),
            ("security: 4 (payments, reuse: 3", "security=4 (payments|reuse=3"),
            ("stack: Java, Spring Boot, SQL", "stack=Java, Spring Boot, SQL"),
            ("stack: C, Go, team: 4", "stack=C, Go|team=4"),
            ("size (KLOC): 12", "size (KLOC)=12"),
            ("security:", "security="),
            ("security", "security="),
        ] {
            let shown = |(name, value): (Span, Span)| [name.of(line), value.of(line)].join("=");
            assert_eq!(pairs(line).into_iter().map(shown).collect::<Vec<_>>().join("|"), expected);
        }
    }

    #[test]
    fn brackets_keep_their_commas() {
        let found: Vec<_> = items("a (b (c (d), e), f); g，h (i, j").collect();
        assert_eq!(found, ["a (b (c (d), e), f)", "g", "h (i, j"]);
        assert_eq!(items(&"(".repeat(1 << 20)).count(), 1);
    }

    #[test]
    fn ids_open_with_a_letter_and_have_a_digit() {
        let prose = "See UC-4, (uc_5.1a) and 见É7。\n  // Not UC-9\nThe 3rd try is 2-4a or BR2.";
        assert_eq!(ids(prose).collect::<Vec<_>>(), ["UC-4", "uc_5.1a", "É7", "BR2"]);
    }

    const PIECES: &[&str] =
        &[" ", " ", "a", "UC", "é", "借", "4", "-", ".", ",", ";", ":", "=", "(", ")", "\n", "//"];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn shortcuts_agree_with_the_grammar_and_pairs_lose_no_word(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..9)) {
            let text = pieces.concat();
            prop_assert!(ids(&text).eq(parse_ids(&text)));
            prop_assert!(names(&text).eq(parse_names(&text).unwrap()));
            let kept: String = pairs(&text).iter().flat_map(|it| [it.0.of(&text), it.1.of(&text)]).collect();
            prop_assert_eq!(words::key(&kept), words::key(&text));
        }
    }
}
