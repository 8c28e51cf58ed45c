//! The tipping system of the MathWorks Fuzzy Logic Toolbox manual.

use reqlens::fuzzy::{
    Connective, Defuzzifier, Linear, Mamdani, Membership, Output, Premise, Rule, Sugeno,
};

use crate::assert_near;

const TIPS: [f64; 3] = [5.0, 15.0, 25.0];
const MEALS: [[f64; 2]; 3] = [[2.0, 1.0], [4.0, 5.0], [7.0, 8.0]];

fn rules<T>(then: impl Fn(usize) -> T) -> Vec<Rule<T>> {
    let service = |centre| (0, Membership::Gaussian { centre, sigma: 1.5 });
    let rancid = (1, Membership::Trapezoid(0.0, 0.0, 1.0, 3.0));
    let delicious = (1, Membership::Trapezoid(7.0, 9.0, 10.0, 10.0));
    [vec![service(0.0), rancid], vec![service(5.0)], vec![service(10.0), delicious]]
        .into_iter()
        .map(|conditions| Premise { conditions, connective: Connective::Max })
        .enumerate()
        .map(|(tip, premise)| Rule { premise, then: then(tip) })
        .collect()
}

fn mamdani(points: usize, defuzzifier: Defuzzifier) -> Mamdani {
    let terms = TIPS.map(|tip| Membership::Triangle(tip - 5.0, tip, tip + 5.0)).to_vec();
    let output = Output { terms, low: 0.0, high: 30.0, points };
    Mamdani { rules: rules(|tip| tip), output, defuzzifier }
}

#[test]
fn centroids_match_the_manual_and_the_exact_integral() {
    for (points, tips) in [(101, [7.0169, 14.4585, 20.3414]), (30_001, [7.0151, 14.453, 20.3445])] {
        for (meal, tip) in MEALS.iter().zip(tips) {
            assert_near(mamdani(points, Defuzzifier::Centroid).infer(meal).unwrap(), tip, 1e-4);
        }
    }
}

#[test]
fn each_defuzzifier_finds_its_own_point() {
    for (method, tip) in Defuzzifier::ALL.into_iter().zip([20.3445, 21.555, 25.0, 27.5, 22.5]) {
        assert_near(mamdani(30_001, method).infer(&MEALS[2]).unwrap(), tip, 2e-3);
    }
}

#[test]
fn sugeno_averages_its_constants() {
    let system = Sugeno { rules: rules(|tip| Linear::constant(TIPS[tip])) };
    for (meal, tip) in MEALS.iter().zip([6.192, 14.6597, 20.4875]) {
        assert_near(system.infer(meal).unwrap(), tip, 1e-4);
    }
}

#[test]
fn there_is_no_answer_when_no_rule_fires() {
    let far = [1e6, 5.0];
    assert_eq!(Sugeno { rules: rules(|_| Linear::constant(1.0)) }.infer(&far), None);
    for method in Defuzzifier::ALL {
        assert_eq!(mamdani(101, method).infer(&far), None);
    }
}
