//! Statuses, priorities, `--fit` and work in percent.

use reqlens::language::planning::{Priority, Status, is_overhead};
use serde_json::{Value, json};

use crate::common::{Sandbox, assert_near};

/// By USP, so that actors add nothing: a simple use case is 60 h, and a complex one 180 h.
fn project(budget: u32, blocks: &str) -> Sandbox {
    let text = format!("Project: P\n  Size basis: usp\n  Budget: {budget} h\n{blocks}");
    Sandbox::new(&[("a.req", &text)])
}

fn simple(id: usize, fields: &str) -> String {
    format!("Use case UC-{id}: Task {id}\n  Size: simple\n  {fields}\n")
}

fn fit(sandbox: &Sandbox) -> Value {
    sandbox.run(&["estimate", "--fit", "--format", "json"]).json()["projects"][0]["fit"].take()
}

#[test]
fn statuses_are_read_as_people_write_them() {
    let cases = [
        (
            Status::Dropped,
            "cancelled|De-scoped|approved -> cancelled|~~cancelled~~|cancelled -> new UC-4|CANCELED|Rejected by the client|out-of-scope|Won’t Do|wont fix|obsolete|withdrawn 2027-03-01|Dropped in v2|dropped // out of scope|dropped (maybe later)|dropped-not needed|❌ Cancelled|9 - Cancelled|now obsolete|not needed|Closed - won't fix|closed as duplicate|Done (cancelled)|Abgelehnt|entfällt, siehe UC-4|wird nicht umgesetzt|Cancelada|fuera de alcance|annulée|hors perimetre|annullato dal cliente|Rejeitado|fora do escopo|已取消|已取消（客户要求）|不做了",
        ),
        (
            Status::Done,
            "done|Closed|delivered in R1|implemented.|100% done|Done ✔|done (20% over)|done (not billed)|done, removed the old form|done - verified by QA|abgeschlossen|terminada|livré|consegnato|concluída|已完成|已上线",
        ),
        (
            Status::Open,
            "draft|~~cancelled~~ approved|done → in progress|Done, awaiting test|implemented (not tested)|In Progress|not cancelled|no longer dropped|not done|partly done|done except export|done (80%)|50% done|closed, reopened|nicht erledigt|teilweise umgesetzt|no terminado|pas terminé|non annullato|não concluído|未完成|部分完成|未取消",
        ),
        (
            Status::Deferred,
            "deferred|Postponed to v2|on hold|approved, postponed|zurückgestellt|aplazada|reporté|rinviato|adiado|暂缓|暂不做",
        ),
        (
            Status::PerhapsDropped,
            "cancelled?|Rejected, needs rework|to be removed|partly cancelled|cancelled (partly)|cancelled, then reinstated|rejected by QA|Cut over pending|取消功能开发中",
        ),
        (Status::Unknown, "with legal|Complete rewrite|done?|Termin offen|完成中"),
    ];
    let mut wrong = Vec::new();
    for (meant, written) in cases {
        let read = written.split('|').map(|text| (text, Status::of(text)));
        wrong.extend(read.filter(|(_, status)| *status != meant));
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_dropped_item_costs_nothing_and_a_doubtful_one_is_named() {
    let sandbox = |field| project(900, &(simple(1, "") + &simple(2, field)));
    assert_near(
        &sandbox("Status: cancelled // too dear").estimate()["hours"]["estimate"],
        60.0,
        1e-9,
    );
    for (field, value) in
        [("Status: on hold", "on hold"), ("Status: with legal", "with legal"), ("Priority: W", "W")]
    {
        let sandbox = sandbox(field);
        assert_near(&sandbox.estimate()["hours"]["estimate"], 120.0, 1e-9);
        let page = sandbox.run(&["estimate"]).stdout;
        assert!(page.contains(&format!("still to build: 1 item marked `{value}`")), "{page}");
    }
}

#[test]
fn each_scheme_of_priorities_sorts_by_urgency() {
    for scheme in [
        "M|S|C|W",
        "H|M|L",
        "A|B|C|D",
        "A|M|B",
        "Must have|Should have|Could have|Won't have",
        "P0|P1|P2|P3|P10",
        "1|2|3",
        "Now|Next|Later",
        "Highest|High|Medium|Low|Lowest",
        "1 - Critical|2 - High|3 - Medium|4 - Low",
        "Muss|Soll|Kann",
        "sehr hoch|hoch|mittel|niedrig",
        "Alta|Média|Baixa",
        "Élevée|Moyenne|Faible",
        "紧急|高|中|低",
    ] {
        let blocks =
            scheme.rsplit('|').zip(1..).map(|(it, id)| simple(id, &format!("Priority: {it}")));
        let sandbox = project(900, &blocks.collect::<String>());
        let csv = sandbox.run(&["estimate", "--by", "priority", "--format", "csv"]).stdout;
        let names: Vec<&str> =
            csv.lines().skip(1).map(|it| it.split(',').nth(1).unwrap()).collect();
        assert_eq!(names.join("|"), scheme);
    }
    assert_eq!(Priority::of("not urgent"), Priority::Low);
    assert_eq!(Priority::of("Prio 3 (a wish)"), Priority::Could);
}

#[test]
fn a_use_case_fits_only_with_all_that_it_includes() {
    let blocks = simple(1, "Priority: M\n  Includes: UC-3")
        + &simple(2, "Priority: S")
        + &simple(3, "Priority: C\n  Main scenario:\n    1. The system runs UC-4.")
        + &simple(4, "Priority: C\n  Includes: UC-5")
        + &simple(5, "Status: cancelled");
    assert_eq!(fit(&project(200, &blocks))["inside"], json!(["UC-1", "UC-3", "UC-4"]));
    let tight = project(170, &blocks);
    assert_eq!(
        (&fit(&tight)["inside"], &fit(&tight)["musts_outside"]),
        (&json!([]), &json!(["UC-1"]))
    );
    let said = "UC-1 Task 1 has priority `M`, but does not fit the budget with what it includes: UC-3 Task 3, UC-4 Task 4.";
    assert!(tight.run(&["estimate", "--fit"]).stdout.contains(said));
    assert!(tight.run(&["estimate", "--fit", "--format", "csv"]).stderr.contains(said));
}

#[test]
fn a_must_that_is_too_large_shuts_out_no_other_must_and_lets_in_no_could() {
    let large = "Use case UC-1: Large\n  Size: complex\n  Priority: must\n".to_owned();
    let blocks = large + &simple(2, "Priority: must") + &simple(3, "Priority: could");
    assert_eq!(fit(&project(130, &blocks))["inside"], json!(["UC-2"]));
}

#[test]
fn what_is_put_off_is_not_taken_but_its_spent_hours_are_gone() {
    let blocks = simple(1, "Priority: M\n  Status: on hold\n  Actual: 30 h")
        + &simple(2, "")
        + &simple(3, "");
    assert_eq!(fit(&project(140, &blocks))["inside"], json!(["UC-2"]));
}

#[test]
fn percent_work_is_a_part_of_its_release() {
    let work = |fields: &str| format!("Work: Manual\n  Effort: 10%\n  {fields}\n");
    let blocks = simple(1, "Release: R1")
        + &simple(2, "Release: r1")
        + &simple(3, "Release: R2")
        + &["Release: R1", "Release: R2", ""].map(work).concat();
    let estimate = project(900, &blocks).estimate();
    for (at, hours) in [12.0, 6.0, 18.0].into_iter().enumerate() {
        assert_near(&estimate["work"][at]["hours"]["estimate"], hours, 1e-9);
    }
    // R1 alone: 120 h, with 10% for its own work and 10% for the project's.
    assert_near(&fit(&project(150, &blocks))["hours"]["estimate"], 144.0, 1e-9);
}

#[test]
fn management_and_testing_on_top_of_the_rate_are_pointed_out() {
    let sandbox = project(900, &(simple(1, "") + "Work W-1: Project management\n  Effort: 15%\n"));
    let page = sandbox.run(&["estimate"]).stdout;
    assert!(page.contains("may count twice: W-1 Project management"), "{page}");
    sandbox.write("a.req", sandbox.read("a.req") + "  Allow: doubtful-work\n");
    assert!(!sandbox.run(&["estimate"]).stdout.contains("count twice"));
    for title in
        ["Testing", "Acceptance test of R1", "Training and QA", "Projektleitung", "项目管理"]
    {
        assert!(is_overhead(title), "{title}");
    }
    for title in ["Test data migration", "User management", "Penetration test", "用户管理"] {
        assert!(!is_overhead(title), "{title}");
    }
}

#[test]
fn no_line_of_csv_is_a_command_for_a_ci_runner() {
    let text = "Project: ::error::boom\nUse case: ##[error]Pay\n";
    let csv = Sandbox::new(&[("a.req", text)]).run(&["estimate", "--format", "csv"]).stdout;
    assert!(csv.contains("boom") && !csv.contains("\n::") && !csv.contains("##["), "{csv}");
}
