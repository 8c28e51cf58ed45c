//! Simulated histories, whose rule each model has to find.

use rand::RngExt;
use reqlens::history::Dataset;
use reqlens::learn::{Random, seeded};
use reqlens::models::Choice;
use reqlens::models::evaluation::evaluate;
use reqlens::models::folds::Scheme;

use crate::{estimate_last, table};

/// Sixty rows under a header such as `kloc,a,b,effort`. The inner columns are the inputs.
fn simulated(header: &str, mut row: impl FnMut(f64, &mut Random) -> (String, f64)) -> Dataset {
    let (mut csv, mut random) = (format!("{header}\n"), seeded(7));
    for _ in 0..60 {
        let size = f64::from(random.random_range(10..200));
        let (inputs, effort) = row(size, &mut random);
        csv += &format!("{size},{inputs},{effort:.6}\n");
    }
    let names: Vec<&str> = header.split(',').collect();
    table(&csv, &names[1..names.len() - 1])
}

fn mmre(model: &str, data: &Dataset) -> f64 {
    let (models, scheme) =
        ([Choice::parse(model).unwrap()], Scheme::Folds { folds: 5, repeats: 1 });
    evaluate(data, &models, scheme, 1, &|_| {}).unwrap().scores[0].metrics.mmre
}

/// COCOMO with constants of its own, and RELY's multiplier raised to a power.
fn own_cocomo(power: i32) -> Dataset {
    simulated("kloc,rely,effort", |kloc, random| {
        let (word, multiplier) = [("l", 0.92), ("n", 1.0), ("vh", 1.26)][random.random_range(0..3)];
        (word.to_owned(), 1.5 * kloc.powf(1.25) * f64::powi(multiplier, power))
    })
}

#[test]
fn local_calibration_recovers_the_constants() {
    let (_, working) = estimate_last("cocomo-local", &own_cocomo(1)).unwrap();
    assert!(working.contains("\n1.5 x ") && working.contains("KLOC^1.25 "), "{working}");
}

#[test]
fn the_networks_learn_that_a_factor_matters_more() {
    let data = own_cocomo(3);
    assert!(mmre("cocomo-local", &data) > 0.2);
    for model in ["ann-cocomo", "pso-ann-cocomo", "linear"] {
        assert!(mmre(model, &data) < 0.01, "{model}");
    }
}

#[test]
fn the_perceptron_learns_what_no_line_can() {
    let data = simulated("kloc,team,effort", |kloc, random| {
        let team: f64 = random.random_range(-1.5..1.5);
        (format!("{:.4}", team.exp()), kloc * (team * team).exp())
    });
    let (line, network) = (mmre("linear", &data), mmre("mlp", &data));
    assert!(network < line / 2.0, "{network} against {line}");
}

#[test]
fn clusters_learn_each_kind_of_projects_own_rule() {
    let data = simulated("kloc,kind,staff,tools,team,effort", |kloc, random| {
        let (kind, scale, slope) =
            [("web", 2, 1.0), ("device", 20, -1.0)][random.random_range(0..2)];
        let team: f64 = random.random_range(-1.0..1.0);
        (format!("{kind},{scale},{scale},{:.4}", team.exp()), kloc * (slope * team).exp())
    });
    let whole = mmre("mlp", &data);
    for model in ["kmeans-mlp:clusters=2", "em-mlp:clusters=2"] {
        let clustered = mmre(model, &data);
        assert!(clustered < 0.8 * whole, "{model}: {clustered} against {whole}");
    }
}

#[test]
fn fireflies_find_the_attribute_that_matters() {
    let data = simulated("kloc,a,b,c,d,e,f,effort", |kloc, random| {
        let values: [i32; 6] = std::array::from_fn(|_| random.random_range(1..=9));
        (values.map(|value| value.to_string()).join(","), kloc * f64::from(values[3]))
    });
    let (_, description) = estimate_last("analogy-firefly", &data).unwrap();
    assert!(description.contains("What counts most in similarity: d "), "{description}");
    assert!(mmre("analogy-firefly", &data) < 0.8 * mmre("analogy", &data));
}

#[test]
fn analogy_names_its_projects_and_scales_their_rate() {
    let csv = "project,ucp,domain,actual_hours\nShop,100,web,1000\nPump,100,device,3000\n\
               Valve,100,device,3200\nPortal,400,web,9000";
    let (hours, description) = estimate_last("analogy:k=1", &table(csv, &["domain"])).unwrap();
    assert!((hours - 4000.0).abs() < 1e-6);
    assert!(description.contains("100% from Shop (line 2): 1000 h for 100 "), "{description}");
}
