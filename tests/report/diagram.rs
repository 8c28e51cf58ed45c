use crate::{MIXED, page_of, select, texts};

#[test]
fn it_shows_actors_and_relations_and_nothing_dropped() {
    let page = page_of(MIXED);
    let actors = texts(&page, ".diagram g title");
    assert_eq!(actors, ["Patient", "Nurse <img src=x>", "Accountant", "Insurer", "Card reader"]);
    assert_eq!(texts(&page, ".stereotype"), ["«include»", "«extend»"]);
    assert_eq!(texts(&page, ".diagram ellipse").len(), 6);
}

#[test]
fn three_hundred_use_cases_are_each_drawn_once_on_panels_that_fit_a_page() {
    let use_case = |n: usize| {
        let (actor, other) = (n % 7, n % 11);
        let includes =
            if n < 200 { format!("  Includes: UC-{}\n", n + 100) } else { String::new() };
        format!("Use case UC-{n}: Do {n}\n  Actors: Role{actor}, Party{other}\n{includes}")
    };
    let page = page_of(&(0..300).map(use_case).collect::<String>());
    assert_eq!(texts(&page, "ellipse:not(.elsewhere)").len(), 300);
    assert_eq!(texts(&page, ".stereotype").len(), 200);
    let number = |text: Option<&str>| text.unwrap().parse::<f64>().unwrap();
    for panel in select(page.root_element(), ".diagram") {
        let height = number(panel.attr("viewBox").unwrap().split(' ').next_back());
        let mut rows: Vec<f64> = select(panel, ".elsewhere, use[x^='7']")
            .iter()
            .map(|shape| number(shape.attr("cy").or(shape.attr("y"))))
            .collect();
        rows.sort_by(f64::total_cmp);
        assert!(height < 920.0 && rows[0] > 30.0 && rows[rows.len() - 1] < height - 30.0);
        assert!(rows.windows(2).all(|pair| pair[1] - pair[0] > 60.0), "shapes overlap: {rows:?}");
    }
}
