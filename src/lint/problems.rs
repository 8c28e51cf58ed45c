//! Words for what reading a block ran into, and the rule that reports each.

use super::misreading::is_plain_slip;
use super::rules::{invalid_value, rating_out_of_range, repeated_field, unknown_driver};
use super::{BlockView, Findings, respell};
use crate::drivers::cocomo::{self, FactorId, LEVELS, RatingError, Scale};
use crate::language::Label;
use crate::spec::{Cause, Problem};
use crate::syntax::Tree;
use crate::text::number::decimal;

/// Reports those of the block's problems that belong to the rule that is running.
pub fn report(view: &BlockView, findings: &mut Findings) {
    for problem in &view.block.problems {
        let (rule, likely) = match problem.cause {
            Cause::UnknownDriver { likely }
            | Cause::BadCocomoRating { error: RatingError::UnknownFactor { likely }, .. } => {
                (&unknown_driver::RULE, likely)
            }
            Cause::BadDriverRating { .. } | Cause::BadCocomoRating { .. } => {
                (&rating_out_of_range::RULE, None)
            }
            Cause::Repeated | Cause::SecondMainScenario => (&repeated_field::RULE, None),
            _ => (&invalid_value::RULE, None),
        };
        if rule.name == findings.rule {
            let written = view.tree.slice(problem.span);
            let fix = likely.map(|it| respell(problem.span, it, is_plain_slip(written, it)));
            // Nobody wrote a document to our rules, so what they miss in it is no error.
            let mild = view.block.is_from_document && view.block.in_plan(problem.span).is_none();
            findings.add_graded(mild, problem.span, message(problem, view.tree)).fixes.extend(fix);
        }
    }
}

fn message(problem: &Problem, tree: &Tree) -> String {
    let written = tree.slice(problem.span);
    match &problem.cause {
        Cause::BadValue { name, error } => {
            format!("`{}` is left out: {error}", tree.slice(*name))
        }
        Cause::BadSeverity { name, error } => {
            format!("`{}` keeps its usual severity: {error}", tree.slice(*name))
        }
        Cause::BadDriverRating { name } => {
            format!("`{}` is left unrated: write a rating from 0 to 5", tree.slice(*name))
        }
        Cause::BadCocomoRating { name, value, error } => {
            cocomo_message(tree.slice(*name), tree.slice(*value), *error)
        }
        Cause::UnknownDriver { likely } => {
            let list = "`reqlens explain unknown-driver` lists them".to_owned();
            let advice = likely.map_or(list, |likely| format!("did you mean `{likely}`?"));
            format!("`{written}` is not a cost driver, and is left out; {advice}")
        }
        Cause::Repeated => format!("`{written}` is given twice, and the first is used; remove one"),
        Cause::SecondMainScenario => "this is a second main scenario, and its steps are added to \
                                      the first; make it a branch or a use case of its own"
            .to_owned(),
        Cause::StrayDetail(label) => {
            let owner = match label {
                Label::Kind => "an `Actor:`",
                Label::Fields => "an `Entity:`",
                _ => "an `Actor:` or an `Entity:`",
            };
            format!("`{written}` is left out: it belongs under {owner}")
        }
        Cause::WorkWithoutEffort => {
            "this work counts as 0 h; add `Effort: 40 h`, `Effort: 30-80 h` or `Effort: 15%`".into()
        }
        Cause::BudgetWithoutHourlyCost => "a budget in money needs an `Hourly cost` above 0".into(),
        Cause::CurrenciesDiffer { budget, hourly_cost } => format!(
            "the budget is in `{budget}` and `Hourly cost` in `{hourly_cost}`, so the budget is \
             left out; write both in one currency"
        ),
        Cause::BasisSetByRate(basis) => {
            format!(
                "`Rate` sets the size basis to `{}`; remove this line or that one",
                basis.name()
            )
        }
    }
}

fn cocomo_message(name: &str, value: &str, error: RatingError) -> String {
    match error {
        RatingError::UnknownFactor { likely } => {
            let all = format!("write one of {}", cocomo::names().collect::<Vec<_>>().join(", "));
            let advice = likely.map_or(all, |likely| format!("did you mean `{likely}`?"));
            format!("`{name}` is not a COCOMO factor; {advice}")
        }
        RatingError::NotAMode => {
            format!("`{value}` is not a rating of {name}; write organic, semidetached or embedded")
        }
        RatingError::NotARating(id) => {
            format!("`{value}` is not a rating of {name}; write {}", allowed(id))
        }
        RatingError::OffScale(id) => {
            format!("`{value}` is outside the scale of {name}; write {}", allowed(id))
        }
    }
}

/// What either edition accepts for a factor.
fn allowed(id: FactorId) -> String {
    let widest = |range: fn(&Scale) -> (f64, f64)| {
        let ranges = id.factor().scales().map(range);
        ranges.fold((f64::MAX, f64::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)))
    };
    let (lowest, highest) = widest(Scale::level_range);
    let (least, greatest) = widest(Scale::value_range);
    format!(
        "{}, a rating between two (`nominal-high`) or a {} from {} to {}",
        LEVELS[lowest as usize..=highest as usize].join(", "),
        if id.is_scale_factor() { "value" } else { "multiplier" },
        decimal(least, 2),
        decimal(greatest, 2),
    )
}

#[test]
fn messages_say_what_to_write() {
    let said = |fields: &str| {
        let block =
            crate::spec::Block::parse(&format!("Project: P\n{fields}"), crate::language::ENGLISH);
        block.problems.iter().map(|problem| message(problem, &block.tree)).collect::<String>()
    };
    assert_eq!(said("COCOMO:\n RELI: high"), "`RELI` is not a COCOMO factor; did you mean `RELY`?");
    assert_eq!(
        said("COCOMO:\n TIME: low"),
        "`low` is outside the scale of TIME; write nominal, high, very high, extra high, \
         a rating between two (`nominal-high`) or a multiplier from 1 to 1.66"
    );
    assert_eq!(said("Budget: $100,000\nHourly cost: 95 USD"), "");
    assert!(said("Budget: $9\nHourly cost: 95 €").contains("in `$` and `Hourly cost` in `EUR`"));
    assert!(said("Budget: 1.200 h").contains("write `1200` or fewer decimals"));
}
