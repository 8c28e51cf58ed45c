//! Every model in the catalogue gives a positive effort or says what it lacks, on any table.

use reqlens::history::{Dataset, Total};
use reqlens::models::catalogue;

use crate::{fit, table};

const HEADER: &str = "kloc,ucp_crisp,usp_crisp,rely,cplx,security,team_size,domain,actual_hours";

/// A named table, from the size, the other inputs and the effort of each of its rows.
fn tables() -> Vec<(&'static str, Dataset)> {
    let of = |rows: usize, row: &dyn Fn(usize) -> (f64, String, f64)| {
        let lines = (0..rows).map(row).map(|(size, inputs, effort)| {
            format!("\n{size:e},{size:e},{size:e},{inputs},{effort:e}")
        });
        table(&(HEADER.to_owned() + &lines.collect::<String>()), &["team_size", "domain"])
    };
    let varied = |i: usize| {
        format!(
            "{},{},{},{},d{}",
            ["l", "n", "vh"][i % 3],
            ["vl", "xh"][i % 2],
            i % 6,
            i % 7,
            i % 4
        )
    };
    let plain = |i: usize| (10.0 + i as f64, varied(i), 900.0 + 170.0 * i as f64);
    let extreme = |i: usize| 10f64.powi(i as i32 % 13 - 4);
    vec![
        ("no rows", of(1, &plain)),
        ("one row", of(2, &plain)),
        ("three rows", of(4, &plain)),
        ("five rows", of(6, &plain)),
        ("ten rows", of(11, &plain)),
        ("equal rows", of(32, &|_| plain(1))),
        ("equal sizes", of(32, &|i| (5.0, varied(i), plain(i).2))),
        ("equal efforts", of(32, &|i| (plain(i).0, varied(i), 100.0))),
        ("equal inputs", of(32, &|i| (plain(i).0, varied(0), plain(i).2))),
        ("two kinds of row", of(32, &|i| plain(i % 2))),
        ("falling effort", of(32, &|i| (plain(i).0, varied(i), 1e6 / plain(i).0.powi(3)))),
        ("extreme figures", of(32, &|i| (extreme(i), varied(i), extreme(i * 5)))),
        ("one wild effort", of(32, &|i| if i == 3 { (1.0, varied(i), 1e12) } else { plain(i) })),
        ("a label each", of(32, &|i| (plain(i).0, format!("n,h,3,-{i},d{i}"), plain(i).2))),
        ("no past inputs", of(32, &|i| if i < 31 { (9.0, ",,,,".into(), 50.0) } else { plain(i) })),
        ("no own inputs", of(32, &|i| if i < 31 { plain(i) } else { (9.0, ",,,,".into(), 50.0) })),
    ]
}

#[test]
fn no_model_gives_a_figure_that_is_no_effort() {
    for (name, data) in tables() {
        let last = data.rows.len() - 1;
        for model in catalogue().map(|entry| entry.name) {
            let Ok(fitted) = fit(model, &data.subset(0..last)) else { continue };
            for scale in [1e-3, 1.0, 1e4] {
                let mut case = data.rows[last].case.clone();
                case.size *= scale;
                for measure in Total::all() {
                    if let Some(value) = case.measures.get(measure) {
                        case.measures.set(measure, value * scale);
                    }
                }
                let Ok(prediction) = fitted.predict(&case) else { continue };
                let (effort, description) = (prediction.effort, fitted.describe(&case).join(" "));
                assert!(effort.is_finite() && effort > 0.0, "{model} on {name}: {effort}");
                let mut words = description.split(|c: char| !c.is_alphabetic());
                assert!(
                    !words.any(|word| ["NaN", "inf"].contains(&word)),
                    "{model} on {name}: {description}"
                );
            }
        }
    }
}

#[test]
fn enough_rows_are_all_that_the_general_learners_need() {
    for (name, data) in tables().into_iter().filter(|(_, data)| data.rows.len() > 10) {
        for model in ["linear", "mlp", "kmeans-mlp", "em-mlp", "analogy", "analogy-firefly"] {
            let outcome = crate::estimate_last(model, &data);
            assert!(outcome.is_ok(), "{model} on {name}: {outcome:?}");
        }
    }
}
