//! `fuzzy-cocomo` and `associative-rules`, on histories small enough to work out by hand.

use rand::RngExt;
use reqlens::history::{Case, Column, Dataset, EffortUnit, Kind, SizeUnit, Total, Value};
use reqlens::learn::seeded;
use reqlens::models::Choice;

use crate::{assert_near, fit, lack};

fn history(columns: Vec<Column>, rows: impl IntoIterator<Item = (Case, f64)>) -> Dataset {
    Dataset::new(SizeUnit::Total(Total::Kloc), EffortUnit::Months, columns, rows)
}

fn drivers() -> Vec<Column> {
    ["rely", "cplx"]
        .map(|name| Column { name: name.into(), kind: Kind::Cocomo(name.into()) })
        .into()
}

fn rated(size: f64, levels: [f64; 2]) -> Case {
    let values = levels.map(|level| Value::Rating { level, multiplier: 1.0 }).into();
    Case { size, values, ..Case::default() }
}

/// Six nominal projects at 2 months a KLOC, and six of high reliability at 8.
fn two_kinds() -> Dataset {
    let kinds = [(rated(10.0, [2.0, 2.0]), 20.0), (rated(10.0, [3.0, 2.0]), 80.0)];
    history(drivers(), kinds.into_iter().cycle().take(12))
}

fn variants() -> Vec<String> {
    let mut all: Vec<String> = ["", ":classes=5,length=6", ":support=0,confidence=0", ":support=1"]
        .map(|options| format!("associative-rules{options}"))
        .into();
    let mamdani = ["centroid", "bisector", "middle", "largest", "smallest"]
        .map(|name| format!("inference=mamdani,defuzzifier={name}"));
    for inference in mamdani.iter().map(String::as_str).chain(["inference=sugeno"]) {
        for shape in ["triangle", "trapezoid", "gaussian", "bell", "sigmoid"] {
            let rest = ["terms=3,inputs=12", "terms=5,inputs=15"];
            all.extend(rest.map(|rest| format!("fuzzy-cocomo:{inference},shape={shape},{rest}")));
        }
    }
    all
}

#[test]
fn a_rating_between_two_rules_gets_a_rate_between_theirs() {
    let model = fit("fuzzy-cocomo:shape=triangle", &two_kinds());
    for (level, months) in [(2.0, 20.0), (2.5, 40.0), (3.0, 80.0)] {
        assert_near(model.predict(&rated(10.0, [level, 2.0])).unwrap().effort, months, 1e-9);
    }
}

#[test]
fn the_published_multipliers_apply_unless_they_are_turned_off() {
    let mut case = rated(10.0, [2.0, 2.0]);
    case.values[1] = Value::Rating { level: 2.0, multiplier: 1.5 };
    for (multipliers, months) in [("published", 30.0), ("none", 20.0)] {
        let model = format!("fuzzy-cocomo:shape=triangle,multipliers={multipliers}");
        assert_near(fit(&model, &two_kinds()).predict(&case).unwrap().effort, months, 1e-9);
    }
}

#[test]
fn merged_drivers_share_one_input() {
    let model = fit("fuzzy-cocomo:inputs=12", &two_kinds());
    let months = |levels| model.predict(&rated(10.0, levels)).unwrap().effort;
    assert_eq!(months([4.0, 2.0]), months([2.0, 4.0]));
    assert!(model.describe(&rated(10.0, [3.0, 3.0]))[2].starts_with("If RELY+CPLX is high"));
}

#[test]
fn when_no_rule_fires_the_median_rate_comes_with_a_warning() {
    for model in ["fuzzy-cocomo:shape=triangle", "associative-rules:support=0.9"] {
        let estimate = fit(model, &two_kinds()).predict(&rated(10.0, [0.0, 0.0])).unwrap();
        assert_near(estimate.effort, 40.0, 1e-9);
        assert!(estimate.warning.unwrap().starts_with("No rule fires"));
    }
}

#[test]
fn an_association_rule_reads_as_a_sentence() {
    let sentences = fit("associative-rules", &two_kinds()).describe(&rated(10.0, [4.0, 2.0]));
    let rule = "If rely is high or more, the rate is high: about 8 months per KLOC \
                (support 50%, confidence 100%).";
    assert_eq!(sentences, ["12 past projects gave 2 rules. This project fires 1.", rule]);
    let all = fit("associative-rules:show=all", &two_kinds()).describe(&rated(10.0, [4.0, 2.0]));
    assert_eq!((all.len(), all[1].as_str()), (3, rule));
}

#[test]
fn the_search_finds_a_rule_too_long_to_be_mined() {
    let column = |name: &str| Column { name: name.into(), kind: Kind::Number };
    let row = |bits: u32| {
        let values = (0..4).map(|bit| Value::Number((bits >> bit & 1).into())).collect();
        (Case { size: 1.0, values, ..Case::default() }, if bits & 7 == 7 { 9.0 } else { 1.0 })
    };
    let data = history(["a", "b", "c", "d"].map(column).into(), (0..64).map(row));
    let rule =
        "If a is high (about 1) and b is high (about 1) and c is high (about 1), the rate is high";
    let finds = |model| fit(model, &data).describe(&row(7).0).iter().any(|s| s.starts_with(rule));
    assert!(finds("associative-rules") && !finds("associative-rules:generations=0"));
}

#[test]
fn identical_projects_give_back_their_effort() {
    let data = two_kinds().subset([0; 10]);
    for model in variants() {
        assert_near(fit(&model, &data).predict(&data.rows[0].case).unwrap().effort, 20.0, 1e-3);
    }
}

#[test]
fn every_variant_is_seeded_and_gives_an_effort_on_ragged_histories() {
    let random = &mut seeded(1);
    let mut project = |_| {
        let levels = [(); 2].map(|()| random.random_range(0.0..=5.0));
        let mut case = rated(10_f64.powf(random.random_range(-3.0..6.0)), levels);
        if random.random_bool(0.3) {
            case.values[random.random_range(0..2)] = Value::Missing;
        }
        (case, 10_f64.powf(random.random_range(-2.0..7.0)))
    };
    let data = history(drivers(), (0..20).map(&mut project));
    for model in variants() {
        let (first, second) = (fit(&model, &data), fit(&model, &data));
        for (case, _) in (0..10).map(&mut project) {
            assert_eq!(first.predict(&case).unwrap(), second.predict(&case).unwrap(), "{model}");
            assert!(!first.describe(&case).concat().contains("NaN"), "{model}");
        }
    }
}

#[test]
fn each_says_what_to_add() {
    let refusal = Choice::parse("fuzzy-cocomo:defuzzifier=middle").err().unwrap();
    assert!(refusal.0.ends_with("add `inference=mamdani`"));
    let unrated = history(Vec::new(), vec![(Case { size: 1.0, ..Case::default() }, 1.0); 10]);
    assert!(lack("fuzzy-cocomo", &unrated).starts_with("needs COCOMO cost drivers; add"));
    for model in ["fuzzy-cocomo", "associative-rules"] {
        assert!(lack(model, &two_kinds().subset(0..9)).contains("10 finished projects and has 9"));
    }
}
