//! Runs the rules. Each is one definition, which feeds the check, `explain`, SARIF and the docs.

mod cues;
mod digest;
pub(crate) mod mentions;
mod misreading;
mod numbering;
mod problems;
mod refile;
mod renumber;
mod rules;
mod steps;
#[cfg(test)]
mod testing;

pub(crate) use digest::{conflicts, next_free_id};
pub(crate) use refile::refile;
pub(crate) use renumber::{Renumbered, is_renumbering, renumber, renumberings};
pub(crate) use rules::MERGE_CONFLICT;
pub use rules::RULES;

use std::cell::OnceCell;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::estimate::Estimate;
use crate::language::Language;
use crate::project::{BlockId, Context, Counted, Project};
use crate::size::Size;
use crate::spec::{Block, UseCase};
use crate::syntax::Tree;
use crate::text::{Diagnostic, Edit, Fix, Severity, Span, words};
use misreading::Misreading;
pub(crate) use steps::{Place, Steps};

/// A fix that rewrites a whole use case goes with only this many of a rule's findings in it, so that
/// the work stays linear.
const MOST_WITH_FIX: usize = 8;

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
    mentions: &'a [mentions::Mention],
    misreading: Misreading,
    steps: OnceCell<Option<Steps<'a>>>,
    cues: OnceCell<Vec<cues::Cue>>,
}

impl<'a> BlockView<'a> {
    fn new(counted: &'a Counted, context: &'a Context) -> Self {
        let (block, language) = (&*counted.block, counted.block.language);
        Self {
            block,
            tree: &block.tree,
            language,
            context,
            sized: block.use_case().zip(counted.size.as_ref()),
            mentions: mentions::remembered(counted),
            misreading: Misreading::of(block, language),
            steps: OnceCell::new(),
            cues: OnceCell::new(),
        }
    }

    /// The use case, unless a line that is reported already has kept its flows from being read.
    fn flows(&self) -> Option<(&'a UseCase, &'a Size)> {
        self.sized.filter(|_| !self.misreading.affects_flows)
    }

    fn steps(&self) -> Option<&Steps<'a>> {
        let new = || Some(Steps::new(self.tree, self.flows()?.0, self.language));
        self.steps.get_or_init(new).as_ref()
    }

    /// The text under a span as a message quotes it.
    fn quote(&self, span: Span) -> String {
        quote(self.block.slice(span))
    }
}

/// In backticks, on one line, and cut short when it is long.
fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}…`", words::one_line(&text[..cut])),
        None => format!("`{}`", words::one_line(text)),
    }
}

pub struct ProjectView<'a> {
    pub project: &'a Project,
    pub estimate: &'a Estimate,
}

/// Collects what the rules find. Spans count from the start of their block.
pub struct Findings {
    rule: &'static str,
    severity: Severity,
    /// Whether the project chose the severity.
    is_set: bool,
    found: Vec<(BlockId, Diagnostic)>,
}

impl Findings {
    fn new() -> Self {
        Self { rule: "", severity: Severity::Hint, is_set: false, found: Vec::new() }
    }

    /// Gets ready for a rule, and says whether it is on.
    fn turn_to(&mut self, rule: &Rule, context: &Context) -> bool {
        let set = context.severities.iter().rfind(|(key, _)| rule.has_key(key));
        let set = set.filter(|_| rule.name != MERGE_CONFLICT.name);
        let Some(severity) = set.map_or(rule.severity, |(_, severity)| *severity) else {
            return false;
        };
        (self.rule, self.severity, self.is_set) = (rule.name, severity, set.is_some());
        true
    }

    /// Adds a finding that is one level milder if it is `mild`, unless the project set a level.
    fn add_graded(
        &mut self,
        mild: bool,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let lowered = mild && !self.is_set;
        let diagnostic = self.add(span, message);
        if lowered {
            let is_error = diagnostic.severity == Severity::Error;
            diagnostic.severity = if is_error { Severity::Warning } else { Severity::Hint };
        }
        diagnostic
    }

    /// For a rule that looks at one block.
    pub fn add(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.add_in(BlockId { file: 0, block: 0 }, span, message)
    }

    /// Its message opens with the words under the span: "`TBD`" and then "is a placeholder".
    fn add_about(&mut self, view: &BlockView, span: Span, rest: &str) -> &mut Diagnostic {
        self.add(span, format!("{} {rest}", view.quote(span)))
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
fn respell(span: Span, word: &str, safe: bool) -> Fix {
    Fix { title: format!("Change to `{word}`"), edits: vec![Edit::new(span, word)], safe }
}

impl Rule {
    pub fn named(name: &str) -> Option<&'static Self> {
        let key = words::key(name);
        RULES.iter().copied().find(|rule| rule.has_key(&key))
    }

    fn has_key(&self, key: &str) -> bool {
        key.bytes().eq(self.name.bytes().filter(|&byte| byte != b'-'))
    }
}

/// The keys of the rules that a block's `Allow` names.
fn allowed_in(block: &Block) -> FxHashSet<String> {
    let names = block.planning().into_iter().flat_map(|planning| &planning.allow);
    names.map(|&name| words::key(block.slice(name))).collect()
}

fn is_allowed(allowed: &FxHashSet<String>, diagnostic: &Diagnostic) -> bool {
    !allowed.is_empty()
        && diagnostic.rule != MERGE_CONFLICT.name
        && allowed.contains(&words::key(diagnostic.rule))
}

/// What the rules find in one block alone. It is worked out once.
pub fn check_block<'a>(counted: &'a Counted, context: &Context) -> &'a [Diagnostic] {
    counted.findings.get_or_init(|| {
        let view = BlockView::new(counted, context);
        let mut findings = Findings::new();
        for rule in RULES {
            if let Check::Block(check) = rule.check
                && findings.turn_to(rule, context)
            {
                check(&view, &mut findings);
            }
        }
        let found = findings.found.into_iter().map(|(_, diagnostic)| diagnostic);
        let allowed = allowed_in(view.block);
        let kept = found.filter(|it| !is_allowed(&allowed, it) && !view.misreading.explains(it));
        kept.map(|finding| without_edits_to_document(view.block, finding)).collect()
    })
}

/// What the rules find across blocks, in the order of the blocks.
pub fn check_project(view: &ProjectView) -> Vec<(BlockId, Diagnostic)> {
    // Waking other threads costs more than a few files do.
    let new: Vec<_> = view.project.files.iter().filter(|it| it.digest.get().is_none()).collect();
    new.par_iter().with_min_len(16).for_each(|file| {
        digest::digest(view.project, file);
    });
    let mut findings = Findings::new();
    for rule in RULES {
        if let Check::Project(check) = rule.check
            && findings.turn_to(rule, &view.project.context)
        {
            check(view, &mut findings);
        }
    }
    let project = view.project;
    let found = findings.found.into_iter();
    let mut found: Vec<_> =
        found.map(|(id, it)| (id, without_edits_to_document(project.block(id), it))).collect();
    found.sort_by_key(|(id, _)| *id);
    let mut last = None;
    let mut allowed = FxHashSet::default();
    found.retain(|&(id, ref diagnostic)| {
        if last.replace(id) != Some(id) {
            allowed = allowed_in(view.project.block(id));
        }
        !is_allowed(&allowed, diagnostic)
    });
    move_into_plans(project, &mut found);
    found
}

/// A document stays its author's.
fn without_edits_to_document(block: &Block, mut finding: Diagnostic) -> Diagnostic {
    finding.fixes.retain(|_| !block.is_from_document);
    finding
}

/// A finding about an item's status belongs where the status is written.
fn move_into_plans(project: &Project, found: &mut Vec<(BlockId, Diagnostic)>) {
    let planned = project.plans.iter().rev().filter_map(|&(plan, item)| Some((item?, plan)));
    let plans: FxHashMap<BlockId, BlockId> = planned.collect();
    for &item in plans.keys() {
        let own = check_block(&project.placed(item).counted, &project.context).iter();
        let in_plan = own.filter(|it| project.block(item).in_plan(it.span).is_some());
        found.extend(in_plan.map(|finding| (item, finding.clone())));
    }
    for (id, finding) in found.iter_mut() {
        if let Some(span) = project.block(*id).in_plan(finding.span) {
            (*id, finding.span, finding.fixes) = (plans[id], span, Vec::new());
        }
    }
    found.sort_by_key(|(id, _)| *id);
}
