use crate::lint::{Check, Rule, problems};
use crate::text::Severity;

pub static RULE: Rule = Rule {
    name: "unknown-driver",
    severity: Some(Severity::Error),
    summary: "A cost driver or a COCOMO factor has a name that does not exist.",
    help: "The rating is left out.\n\n\
           The cost drivers are `distributed`, `performance`, `user efficiency`, `complex \
           processing`, `reuse`, `ease of installation`, `ease of use`, `portability`, `ease of \
           change`, `concurrency`, `security`, `third-party access`, `training`, `data \
           communication`, `equipment use`, `transaction rate`, `online input`, `online update`, \
           `multiple sites`, `process familiarity`, `application experience`, `technology \
           experience`, `lead analyst`, `motivation`, `stable requirements`, `part-time staff`, \
           `difficult language`. Karner's `T1` to `T13` and `E1` to `E8` work too.\n\n\
           The COCOMO factors are `PREC`, `FLEX`, `RESL`, `TEAM`, `PMAT`, `RELY`, `DATA`, `CPLX`, \
           `RUSE`, `DOCU`, `TIME`, `STOR`, `VIRT`, `PVOL`, `TURN`, `ACAP`, `PCAP`, `PCON`, \
           `AEXP`, `APEX`, `VEXP`, `PLEX`, `LEXP`, `LTEX`, `MODP`, `TOOL`, `SITE`, `SCED`. That \
           section also takes `Mode`, `Lines per point` and `KLOC`.",
    check: Check::Block(problems::report),
};

#[test]
fn drivers_and_factors_are_checked() {
    RULE.assert_finds(
        "
Project: P
  Cost drivers:
    securty: 5
    ^^^^^^^
  COCOMO:
    RELI: high
    ^^^^",
    );
}

#[test]
fn the_page_lists_every_name() {
    let drivers = crate::drivers::DRIVERS.iter().map(|driver| driver.name);
    for name in drivers.chain(crate::drivers::cocomo::names()) {
        assert!(RULE.help.contains(&format!("`{name}`")), "{name}");
    }
}
