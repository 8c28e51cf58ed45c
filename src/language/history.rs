//! The words of history tables. A table may be in any language, whatever its project's is, so they
//! stand together here: English, German, Spanish, French, Italian, Portuguese and Chinese.

use Term::*;

/// What a word means in a column's name, a title or a row's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
    Years,
    /// Makes a span of time an amount of work: the "person" of "person-days".
    Person,
    Effort,
    Actual,
    Planned,
    Money,
    /// Marks a figure that is not work, such as a duration or a percentage.
    OtherFigure,
    Size,
    /// A unit of size.
    Points,
    /// What names a project.
    Name,
    /// The word "unit" itself.
    Unit,
    Total,
    /// Kept apart from `Total`, since "average" is also a rating. A word that may also name a
    /// project, as "Media" may, is `Unknown` too.
    Average,
    In,
    Per,
    Number,
    /// A word that changes nothing, such as "of".
    Filler,
    Unknown,
}

/// Each meaning with its words. The units of [`Language::values`](super::Language) count too.
/// A word of five letters or more is also found inside another, as in "Istaufwand".
#[rustfmt::skip]
pub static TERMS: &[(&[Term], &str)] = &[
    (&[Seconds], "sec secs seconds sek sekunden segundos secondes secondi 秒"),
    (&[Minutes], "mins minute minutes minuten minutos minuti 分钟"),
    (&[Days], "workdays tagen arbeitstage arbeitstagen jornadas giornate"),
    (&[Weeks], "w wk wks week weeks woche wochen semana semanas semaine semaines settimana settimane 周"),
    (&[Months], "mo mos monaten"),
    (&[Years], "year years yrs jahre jahren años années anni"),
    (&[Person, Hours], "ph mh manhrs manhour hh 人时"),
    (&[Person, Days], "pd pds md mds manday mandays pt mt personentag personentage personentagen manntage \
        manntagen jh hj jp dh gu ggu gguu 人天 人日"),
    (&[Person, Weeks], "pw mw manweeks"),
    (&[Person, Months], "pm mm hm 人月"),
    (&[Person, Years], "py manyear pj personenjahre 人年"),
    (&[Person], "person persons people man staff team fte work personen mann persona personas hombre hombres homme hommes \
        personne personnes uomo uu pessoa pessoas homem homens 人"),
    (&[Effort], "effort efforts workload aufwand aufwände arbeitsaufwand arbeitszeit esfuerzo charge charges sforzo impegno \
        esforço 工作量 工时"),
    (&[Actual], "actual actuals act real spent logged worked ist tatsächlich tatsächliche tatsächlicher gebucht \
        gebuchte reales réel réelle réels réelles réalisé réalisée consommé passé reale reali effettivo effettive \
        effettivi consuntivo reais realizado realizadas 实际"),
    (&[Planned], "base baseline est estim plan planned planning quote forecast predict expected target offer sold \
        remaining soll geplant schätz angebot prognose previs planific prévu prévue prévus prévues devis stima \
        preventiv pianificat planej 计划 预计 估算 预估 估计"),
    (&[Planned, Money], "budget presupuest orçament orçado 预算"),
    (&[Money], "cost costs currency price revenue invoice fee fees eur euro euros usd dollar gbp chf brl cny rmb keur teur \
        kosten währung moneda devise valuta moeda preis umsatz betrag coste costo precio importe coût coûts prix montant costi prezzo importo custo preço \
        成本 费用 金额 价格 元"),
    (&[OtherFigure], "duration length schedule elapsed calendar rate hourly daily weekly monthly percent \
        variance overrun ratio dauer laufzeit satz abweichung duración plazo tarifa durée délai taux \
        durata duração prazo 工期 周期 日期 率"),
    (&[Size], "size functional größe groesse umfang funktionale tamaño funcional taille fonctionnelle dimensione \
        funzionale tamanho 规模"),
    (&[Points], "point points fp fps afp ufp cfp sp ucp uucp usp uusp kloc loc sloc punkte puntos punti pontos pf \
        功能点 故事点 用例点"),
    (&[Name], "project projects name title projekt projekte titel proyecto proyectos nombre projet projets nom \
        progetto progetti nome projeto projetos 项目 名称"),
    (&[Unit], "unit units uom einheit unidad unité unità unidade 单位"),
    (&[Total], "total totals subtotal subtotals sum avg mean median σ summe summen gesamt insgesamt zwischensumme \
        durchschnitt mittelwert ø totales suma promedio mediana médiane totaux somme moyenne totale totali subtotale somma totais soma \
        合计 总计 小计 总和 汇总 平均 平均值 总"),
    (&[Average], "average averages"),
    (&[Average, Unknown], "overall mittel schnitt media medio"),
    (&[Average, Number], "min max minimum maximum"),
    (&[In], "in en em"),
    (&[Per], "per pro je por par 每"),
    (&[Number], "one thousand thousands tausend miles milliers migliaia milhares 千"),
    (&[Filler], "of the all are is grand sub time figures values alle angaben zeit de del tiempo sous général temps \
        di tempo geral 的"),
];

/// Units that are safe only after a figure: `30 min` is minutes, but `Effort min` is a lower bound.
pub static UNITS_AFTER_A_FIGURE: &[(Term, &str)] =
    &[(Seconds, "s"), (Minutes, "min"), (Hours, "工时")];

/// Cells that hold no value.
pub static MISSING: &str = "? - -- – — na n/a n.a. #n/a nan null unknown k.a. n/d n.d. 无";

/// Whole names of columns, the likeliest first.
pub static SIZE_COLUMNS: &str = "size adjfp afp fp functionpoints storypoints points cfp";
pub static NAME_COLUMNS: &str = "project name projectname projectid projectno title id num \
    projekt projektname proyecto projet progetto projeto 项目 项目名称";
pub static STATUS_COLUMNS: &str = "status projectstatus state projektstatus zustand estado statut état \
    stato situação 状态 项目状态";

/// Names of what a size column counts, run together.
pub static ADJUSTED_UCP: &str = "ucp aucp adjusteducp usecasepoints";
pub static ADJUSTED_USP: &str = "usp adjustedusp usecasesizepoints";
pub static UNADJUSTED_UCP: &str = "unadjusteducp";
pub static UNADJUSTED_USP: &str = "uusp unadjustedusp";
pub static LINES: &str = "lines linesofcode";

/// The `ucp` of `sizeinucp`.
pub fn without_size(key: &str) -> &str {
    key.strip_prefix("size").map_or(key, |unit| unit.strip_prefix("in").unwrap_or(unit))
}

/// COCOMO's acronyms that are also ordinary names of columns.
pub static ORDINARY_ACRONYMS: [&str; 5] = ["team", "time", "data", "site", "tool"];
/// It opens the name of a column, and no comment.
pub static COUNT_OF: &str = "# of ";
