use reqlens::drivers::{DRIVERS, DriverId, Karner};
use reqlens::history::{
    Case, Column, Counts, Dataset, EffortUnit, Element, Kind, Selection, SizeUnit, Table, Total,
    Value,
};
use reqlens::models::use_case::trapezoids;
use reqlens::size::{Measure, Scale};

use crate::simulation::{self, planted_hours};
use crate::{assert_near, fit, lack, mean_log_error};

const LEARNERS: [&str; 4] = ["nfusp", "usp-network", "anfusp", "anfusp:shape=gaussian"];

fn no_history(columns: Vec<Column>) -> Dataset {
    Dataset::new(SizeUnit::Total(Total::BaseHours), EffortUnit::Hours, columns, [])
}

fn one(element: Element, count: u32) -> Case {
    let mut counts = Counts::default();
    counts.add(element, count, 1.0);
    simulation::case(counts)
}

#[test]
fn trapezoids_give_an_actors_published_weights() {
    let weights = [2.0, 2.0, 2.0, 2.0, 2.4, 3.2, 4.0, 4.0, 4.0, 4.4, 5.2, 6.0, 6.0];
    for (count, weight) in (0..).zip(weights) {
        assert_near(trapezoids::weight(Scale::Actor, count), weight, 1e-12);
    }
}

#[test]
fn mamdani_weighs_the_papers_actor() {
    let mut system = trapezoids::mamdani(Scale::Actor, &[2.0, 4.0, 6.0]);
    assert_near(system.infer(&[10.0]).unwrap(), 4.3633, 1e-4);
    system.output.points = 100_001;
    assert_near(system.infer(&[10.0]).unwrap(), 4.3512, 1e-4);
}

#[test]
fn without_a_history_a_point_costs_the_published_hours() {
    // Unrated, FTA is 1.07 and FAA 0.15.
    for (model, points) in [("usp", 4.0), ("fusp", 5.2), ("nfusp", 4.3633)] {
        let hours = fit(model, &no_history(Vec::new())).predict(&one(Element::Actor, 10)).unwrap();
        assert_near(hours.effort, points * 0.92 * 2.5, 1e-3);
    }
}

/// The hours for each point, and whether they come with a warning.
fn rate(model: &str, environment: [f64; 8]) -> (f64, bool) {
    let column = |number: u8| {
        let is_it = |karner| matches!(karner, Some(Karner::E(own, _)) if own == number);
        let id = DriverId(DRIVERS.iter().position(|driver| is_it(driver.karner)).unwrap());
        Column { name: format!("E{number}"), kind: Kind::Driver(id) }
    };
    let values = environment.map(Value::Number).to_vec();
    let mut case = Case { size: 1.0, values, ..Case::default() };
    case.measures.set(Total::crisp(Measure::Ucp).adjusted(), 100.0);
    let hours = fit(model, &no_history((1..=8).map(column).collect())).predict(&case).unwrap();
    (hours.effort / 100.0, hours.warning.is_some())
}

#[test]
fn schneider_and_winters_charge_for_a_weak_team() {
    let wazlawick = [1.0, 0.0, 3.0, 0.0, 5.0, 0.0, 3.0, 5.0];
    assert_eq!(rate("karner", wazlawick), (20.0, false));
    assert_eq!(rate("schneider-winters", wazlawick), (36.0, true));
    assert_eq!(rate("schneider-winters", [2.0, 2.0, 2.0, 3.0, 3.0, 3.0, 4.0, 3.0]), (28.0, false));
    assert_eq!(rate("schneider-winters", [2.0, 2.0, 2.0, 3.0, 3.0, 3.0, 0.0, 3.0]), (28.0, false));
    assert_eq!(rate("schneider-winters", [2.0, 3.0, 3.0, 3.0, 3.0, 3.0, 0.0, 4.0]), (20.0, false));
}

#[test]
fn anfis_recovers_planted_weights() {
    let model = fit("anfusp", &simulation::projects(300, 0.05, 1));
    let elements = [
        (Element::Actor, 5),
        (Element::Precondition, 3),
        (Element::Scenario, 5),
        (Element::Scenario, 18),
        (Element::Exception, 3),
        (Element::Postcondition, 4),
    ];
    for (element, count) in elements {
        let hours = model.predict(&one(element, count)).unwrap().effort;
        assert_near(hours / planted_hours(element, count), 1.0, 0.15);
    }
}

#[test]
fn every_learner_clearly_beats_a_plain_rate_on_new_projects() {
    let (past, new) = (simulation::projects(100, 0.1, 2), simulation::projects(200, 0.0, 3));
    let plain = mean_log_error(&*fit("median-rate", &past), &new);
    for model in LEARNERS {
        let error = mean_log_error(&*fit(model, &past), &new);
        assert!(error < 0.6 * plain, "{model}: {error} against {plain}");
    }
}

#[test]
fn learned_weights_rise_with_the_count_whatever_the_history() {
    for seed in 0..10 {
        let model = fit("anfusp", &simulation::projects(3 + 5 * seed as usize, 1.5, seed));
        for element in Element::USP {
            let hours = |count| model.predict(&one(element, count)).unwrap().effort;
            assert!((0..40).all(|count| hours(count + 1) > hours(count)), "{element:?} {seed}");
        }
    }
}

#[test]
fn identical_projects_give_back_their_effort() {
    let past = simulation::projects(1, 0.0, 4).subset([0; 12]);
    for model in LEARNERS {
        assert!(mean_log_error(&*fit(model, &past), &past) < 1e-3, "{model}");
    }
}

#[test]
fn each_model_says_what_it_lacks() {
    let bare = Case { size: 1.0, ..Case::default() };
    let rows = vec![(bare.clone(), 1.0); 12];
    let data = Dataset::new(SizeUnit::Other("FP".into()), EffortUnit::Hours, Vec::new(), rows);
    for (model, column) in [("karner", "ucp_crisp"), ("usp", "usp_crisp"), ("fusp", "_counts")] {
        assert!(fit(model, &data).predict(&bare).unwrap_err().remedy.contains(column), "{model}");
    }
    for model in ["usp-network", "anfusp"] {
        assert!(lack(model, &data).contains("scenario_counts"), "{model}");
        assert!(lack(model, &simulation::projects(2, 0.0, 0)).contains("and has 2"), "{model}");
    }
}

/// Wazlawick's worked example and a Sparx Systems report, as rows of a table.
#[test]
fn published_counts_of_use_case_points_reproduce() {
    let table = "\
        hours,ucp_crisp,T1,T2,T3,T4,T5,T6,T7,T8,T9,T10,T11,T12,T13,E1,E2,E3,E4,E5,E6,E7,E8\n\
        1,234,0,2,3,0,0,0,5,3,0,1,3,5,0,1,0,3,0,5,0,3,5\n\
        1,60,5,4,2,4,2,5,3,3,3,2,2,5,3,4,3,4,4,3,4,0,3\n";
    let data = Table::read(table.as_bytes()).unwrap().load(&Selection::default()).unwrap().data;
    let hours = |model, row: usize| fit(model, &data).predict(&data.rows[row].case).unwrap().effort;
    assert_near(hours("schneider-winters", 0) / 36.0, 261.583, 1e-3);
    assert_near(hours("karner", 1) / 20.0, 48.471, 1e-3);
}
