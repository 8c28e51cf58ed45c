use rustc_hash::FxHashMap;

use crate::lint::{Check, Findings, ProjectView, Rule, quote, respell};
use crate::project::{BlockId, Project};
use crate::spec::{Block, Content, NameKey};
use crate::text::{Severity, closest, words};

pub static RULE: Rule = Rule {
    name: "unmatched-plan",
    severity: Some(Severity::Error),
    summary: "A `Plan for` block does not name exactly one item, or that item has a plan already.",
    help: "`Plan for UC-3:` finds its item by the id, and `Plan for Renew a loan:` by the title. When a \
           new version of a document renames or removes the item, change the plan's first line or \
           delete the plan. Until then its release, size and hours count for nothing. With both, as in \
           `Plan for UC-3: Renew a loan`, you are also told when the id goes to another use case.",
    check: Check::Project(check),
};

/// Looking for a likely name asks every block.
const MOST_WITH_ADVICE: usize = 20;

fn check(view: &ProjectView, findings: &mut Findings) {
    let project = view.project;
    let (mut firsts, mut unmatched) = (FxHashMap::default(), 0);
    let twins = twins(project);
    for &(plan, item) in &project.plans {
        let (block, place) = (project.block(plan), |id| super::place(project, id, <_>::default()));
        let (span, name) = (block.tree.title, quote(block.title()));
        let Some(item) = item else {
            unmatched += 1;
            if !project.is_excerpt {
                report_unmatched(project, plan, unmatched <= MOST_WITH_ADVICE, findings);
            }
            continue;
        };
        let first = *firsts.entry(item).or_insert(plan);
        let message = if first != plan {
            format!("{name} has a plan already, at {}; join the two", place(first))
        } else if let Some(&twin) = twins.get(&NameKey::of(block.title())) {
            let (one, other) = (place(item), place(twin));
            format!("{name} is at {one} and at {other}; name it by an id or a title of its own")
        } else if let Some(title) = outdated_title(block, project.block(item)) {
            let now = quote(project.block(item).title());
            format!("{name} is now {now}, and not {}; correct the id or the title", quote(title))
        } else if has_size_for_work(project, plan, item) {
            format!("{name} is work, which takes no `Size`, `Share` or `Transactions`")
        } else {
            continue;
        };
        findings.add_in(plan, span, message);
    }
}

fn report_unmatched(project: &Project, plan: BlockId, advises: bool, findings: &mut Findings) {
    let block = project.block(plan);
    let items = project.blocks().map(|(_, it)| it.block()).filter(|it| it.planning().is_some());
    let likely = advises.then(|| closest(block.title(), items.map(|it| it.title()))).flatten();
    let advice = likely.map_or("is its document under `Sources`?".to_owned(), |likely| {
        format!("did you mean {}?", quote(likely))
    });
    let message =
        format!("no item is called {}, so this plan is left out; {advice}", quote(block.title()));
    let fix = likely.map(|likely| respell(block.tree.title, likely, false));
    findings.add_in(plan, block.tree.title, message).fixes.extend(fix);
}

/// The second item with each id or title that two items share.
fn twins(project: &Project) -> FxHashMap<NameKey, BlockId> {
    if project.plans.is_empty() {
        return FxHashMap::default();
    }
    let titles = project.repeated_titles().iter();
    let titles = titles.map(|&(id, _)| (NameKey::of(project.block(id).title()), id));
    let ids = project.duplicate_ids().iter();
    titles.chain(ids.filter_map(|&(id, _)| Some((project.block(id).id_key?, id)))).collect()
}

/// The title in `Plan for UC-3: Pay`, where that id has gone to another item, or the item has a new title.
fn outdated_title<'a>(plan: &'a Block, item: &Block) -> Option<&'a str> {
    let title = plan.slice(plan.tree.planned_title());
    let key = words::key(title);
    (!key.is_empty() && key != words::key(item.title())).then_some(title)
}

fn has_size_for_work(project: &Project, plan: BlockId, item: BlockId) -> bool {
    let Content::Plan(plan) = &project.block(plan).content else { return false };
    let is_sized = plan.size.is_some() || plan.share.is_some() || plan.transactions.is_some();
    is_sized && project.block(item).use_case().is_none()
}

#[test]
fn a_plan_needs_one_item_to_itself() {
    RULE.assert_finds(
        "
Use case UC-1: Hire
Use case UC-2: Pay
Use case UC-3: Pay
Plan for uc1: hire
Plan for UC-2: Return
         ^^^^
Plan for UC-9:
         ^^^^
Plan for UC-3 Refund:
         ^^^^^^^^^^^
  Release: 1
Plan for Hire:
         ^^^^
Plan for Pay:
         ^^^",
    );
}
