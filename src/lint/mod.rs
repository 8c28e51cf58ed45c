//! Runs the rules. Each is one definition, which feeds the check, `explain`, SARIF and the docs.

mod rules;
#[cfg(test)]
mod testing;

pub use rules::RULES;

use crate::estimate::{Estimate, Learned};
use crate::language::Language;
use crate::project::{BlockId, Context, Counted, Project};
use crate::size::Size;
use crate::spec::{Block, UseCase};
use crate::syntax::Tree;
use crate::text::{Diagnostic, Edit, Fix, Severity, Span, words};

pub struct Rule {
    /// It names the bad pattern.
    pub name: &'static str,
    /// `None` for a rule that is off until a project turns it on.
    pub severity: Option<Severity>,
    /// One sentence.
    pub summary: &'static str,
    /// Markdown: why it matters and what to do.
    pub help: &'static str,
    pub check: Check,
}

pub enum Check {
    /// Looks at one block, and runs again only when that block or the glossary changes.
    Block(fn(&BlockView, &mut Findings)),
    /// Looks across blocks. It runs on every keystroke, so it must be quick on 10,000 use cases.
    Project(fn(&ProjectView, &mut Findings)),
}

pub struct BlockView<'a> {
    pub block: &'a Block,
    pub tree: &'a Tree,
    pub language: &'static Language,
    pub context: &'a Context,
    /// Set in a use case.
    pub sized: Option<(&'a UseCase, &'a Size)>,
}

pub struct ProjectView<'a> {
    pub project: &'a Project,
    pub estimate: &'a Estimate,
    pub learned: &'a Learned,
}

/// Collects what one rule finds. Spans count from the start of their block.
pub struct Findings {
    rule: &'static str,
    severity: Severity,
    found: Vec<(BlockId, Diagnostic)>,
}

impl Findings {
    /// For a rule that looks at one block.
    pub fn add(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add_in(BlockId { file: 0, block: 0 }, span, message)
    }

    pub fn add_in(
        &mut self,
        block: BlockId,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let diagnostic = Diagnostic {
            rule: self.rule,
            severity: self.severity,
            span,
            message: message.into(),
            fixes: Vec::new(),
        };
        &mut self.found.push_mut((block, diagnostic)).1
    }
}

/// The fix for a misspelling.
fn respell(span: Span, word: &str) -> Fix {
    Fix { title: format!("Change to `{word}`"), edits: vec![Edit::new(span, word)], safe: true }
}

impl Rule {
    pub fn named(name: &str) -> Option<&'static Self> {
        let key = words::key(name);
        RULES.iter().copied().find(|rule| words::key(rule.name) == key)
    }

    fn run(
        &self,
        context: &Context,
        check: impl FnOnce(&mut Findings),
    ) -> Vec<(BlockId, Diagnostic)> {
        let is_own = |key: &String| key.bytes().eq(self.name.bytes().filter(|&byte| byte != b'-'));
        let set = context.severities.iter().rfind(|(key, _)| is_own(key));
        let Some(severity) = set.map_or(self.severity, |(_, severity)| *severity) else {
            return Vec::new();
        };
        let mut findings = Findings { rule: self.name, severity, found: Vec::new() };
        check(&mut findings);
        findings.found
    }
}

fn is_allowed(block: &Block, diagnostic: &Diagnostic) -> bool {
    let mut allowed = block.planning().into_iter().flat_map(|planning| &planning.allow);
    allowed.any(|&name| words::key(block.slice(name)) == words::key(diagnostic.rule))
}

/// What the rules find in one block alone. It is worked out once.
pub fn check_block<'a>(counted: &'a Counted, context: &Context) -> &'a [Diagnostic] {
    counted.findings.get_or_init(|| {
        let block = &*counted.block;
        let sized = block.use_case().zip(counted.size.as_ref());
        let view =
            BlockView { block, tree: &block.tree, language: context.language(), context, sized };
        let found = RULES.iter().flat_map(|rule| match rule.check {
            Check::Block(check) => rule.run(context, |findings| check(&view, findings)),
            Check::Project(_) => Vec::new(),
        });
        found
            .map(|(_, diagnostic)| diagnostic)
            .filter(|diagnostic| !is_allowed(block, diagnostic))
            .collect()
    })
}

/// What the rules find across blocks, in the order of the blocks.
pub fn check_project(view: &ProjectView) -> Vec<(BlockId, Diagnostic)> {
    let found = RULES.iter().flat_map(|rule| match rule.check {
        Check::Project(check) => rule.run(&view.project.context, |findings| check(view, findings)),
        Check::Block(_) => Vec::new(),
    });
    let mut found: Vec<_> =
        found.filter(|(id, diagnostic)| !is_allowed(view.project.block(*id), diagnostic)).collect();
    found.sort_by_key(|(id, _)| *id);
    found
}
