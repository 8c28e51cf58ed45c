use crate::estimate::{Item, Subject};
use crate::learn::vector::upper_median;
use crate::lint::{Check, Findings, ProjectView, Rule};
use crate::text::Severity;
use crate::text::number::decimal;

pub static RULE: Rule = Rule {
    name: "oversized-use-case",
    severity: Some(Severity::Warning),
    summary: "A use case is far larger than the rest.",
    help: "In a project of at least five use cases, one that is over four times the median gets \
           this warning. It probably holds several goals, and its estimate is the least sure. \
           Split it.",
    check: Check::Project(check),
};

const FEWEST: usize = 5;
const TIMES: f64 = 4.0;

fn check(view: &ProjectView, findings: &mut Findings) {
    let is_sized = |item: &&Item| matches!(item.subject, Subject::Sized(_)) && item.base > 0.0;
    let items = || view.estimate.scope.items.iter().filter(is_sized);
    let median = upper_median(items().map(|item| item.base));
    let Some(median) = median.filter(|_| items().count() >= FEWEST) else { return };
    for item in items().filter(|item| item.base > TIMES * median && item.actual.is_none()) {
        let Some(id) = item.subject.block() else { continue };
        let times = decimal(item.base / median, 1);
        let message =
            format!("this use case is {times} times the size of the median one; split it");
        findings.add_in(id, view.project.block(id).tree.header(), message);
    }
}

#[test]
fn it_takes_five_use_cases_to_stand_out() {
    let (small, large) = ("Use case: S\nSize: 5 UCP\n", "Use case: L\nSize: 21 UCP");
    RULE.assert_finds(&format!("{}{large}", small.repeat(3)));
    let marked = large.replace('\n', "\n^^^^^^^^^^^\n");
    RULE.assert_finds(&format!("{}{marked}", small.repeat(4)));
}
