//! Runs `grammar/req.pest`.

use pest::Parser;

use crate::text::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/req.pest"]
struct Grammar;

/// The parts that a rule finds in the text under `span`, in order. None, where it does not match.
pub fn parts(rule: Rule, source: &str, span: Span) -> impl Iterator<Item = (Rule, Span)> {
    let pairs = Grammar::parse(rule, span.of(source)).into_iter().flatten();
    pairs.map(move |pair| {
        let found = pair.as_span();
        (pair.as_rule(), Span::new(found.start(), found.end()).shifted(span.start))
    })
}
