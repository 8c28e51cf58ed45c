//! Published equations, against figures worked out by hand.

use reqlens::drivers::cocomo::Ratings;

use crate::{estimate_last, fit, sets, table};

fn estimate(model: &str, csv: &str) -> String {
    format!("{:.2}", estimate_last(model, &table(csv, &[])).unwrap().0)
}

#[test]
fn size_only_equations() {
    let expected = [
        ("bailey-basili", "158.02"),
        ("doty", "656.59"),
        ("walston-felix", "343.56"),
        ("halstead", "5200.00"),
    ];
    for (model, months) in expected {
        assert_eq!(estimate(model, "kloc,person_months\n100,1"), months, "{model}");
    }
}

#[test]
fn estimates_come_in_the_tables_unit() {
    assert_eq!(estimate("cocomo2", "kloc,person_months\n8,1"), "28.94");
    assert_eq!(estimate("cocomo2", "kloc,actual_hours\n8,1"), "4398.65");
}

#[test]
fn a_rating_keeps_its_level_in_the_other_edition() {
    for row in ["high,vh", "1.15,0.82"] {
        let csv = format!("kloc,mode,rely,aexp,person_months\n100,organic,{row},1");
        // 3.2 x 100^1.05 x 1.15 x 0.82, and 465.3153 x 1.10 x 0.81
        assert_eq!([estimate("cocomo81", &csv), estimate("cocomo2", &csv)], ["379.89", "414.60"]);
    }
}

#[test]
fn a_projects_own_ratings_count_as_written_whatever_the_historys_columns() {
    let data = table("kloc,person_months\n100,1", &[]);
    let mut case = data.rows[0].case.clone();
    let ratings = case.measures.cocomo.insert(Ratings::default());
    ratings.set("RELY", "1.15").unwrap();
    let months = fit("cocomo2", &data).unwrap().predict(&case).unwrap().effort;
    assert!((months - 465.3153 * 1.15).abs() < 1e-3);
}

#[test]
fn the_working_and_the_schedule_are_shown() {
    let (_, working) =
        estimate_last("cocomo2", &table("kloc,turn,person_months\n100,h,1", &[])).unwrap();
    assert_eq!(
        working,
        "2.94 x 100 KLOC^1.0997 x 1 for the ratings = 465.32 person-months of 152 h.\n\
         COCOMO's schedule is 25.9 months, with 18 people on average.\n\
         Not in this edition, so left out: TURN."
    );
}

#[test]
fn a_model_says_what_it_lacks() {
    let lack = |model, csv: &str| estimate_last(model, &table(csv, &[])).unwrap_err().to_string();
    let points = format!("ucp,actual_hours\n{}", "50,600\n".repeat(8));
    assert!(lack("doty", &points).starts_with("needs lines of code; add `KLOC`"));
    assert!(lack("cocomo-local", &points).contains("fill in a `kloc` column"));
    assert!(lack("mlp", &points).starts_with("needs 10 finished projects and has 7"));
    assert!(lack("ann-cocomo", &points.replace("ucp", "kloc")).starts_with("needs COCOMO ratings"));
}

#[test]
#[ignore = "needs REQLENS_DATA"]
fn cocomo81_on_boehms_first_three_projects() {
    let data = sets::all().into_iter().find(|set| set.name == "cocomo81").unwrap().data;
    let model = fit("cocomo81", &data).unwrap();
    let months = [0, 1, 2].map(|row| model.predict(&data.rows[row].case).unwrap().effort);
    assert_eq!(months.map(|months| format!("{months:.2}")), ["1863.50", "2152.03", "246.35"]);
}
