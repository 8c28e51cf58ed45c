//! The words of `Status`, `Priority` and `Work` titles. Each list has one line a language, in the
//! order en, de, es, fr, it, pt, zh, and works in every project. Case, accents, hyphens and
//! apostrophes do not matter. A `+` stands for the endings of gender and number.

use super::{Priority, Words};

pub static DONE: Words = Words::new(
    "done, finished, complete, completed, closed, delivered, implemented, shipped, released, deployed, live, in production, resolved, verified, built,
     erledigt, fertig, fertiggestellt, umgesetzt, abgeschlossen, geschlossen, implementiert, geliefert, ausgeliefert, abgenommen, realisiert,
     hech+, terminad+, completad+, finalizad+, cerrad+, entregad+, implementad+, realizad+, resuelt+, en producción,
     terminé+, fait+, réalisé+, fini+, achevé+, livré+, clos, clôturé+, fermé+, implémenté+, déployé+, résolu+, en production,
     fatt+, completat+, terminat+, finit+, conclus+, chius+, consegnat+, implementat+, rilasciat+, realizzat+, in produzione,
     concluíd+, feit+, pronto, pronta, completo, completa, fechad+, encerrad+, entregue+, implantad+, em produção,
     完成, 完工, 关闭, 交付, 实现, 上线, 发布, 验收, 开发完成",
);

pub static DROPPED: Words = Words::new(
    "dropped, cancelled, canceled, rejected, declined, withdrawn, obsolete, deprecated, superseded, abandoned, discarded, scrapped, removed, deleted, cut, descoped, de-scoped, excluded, duplicate, out of scope, outside scope, not in scope, not planned, not needed, not required, no longer needed, no longer required, won't do, won't fix, wontfix, wontdo, won't have, won't implement, won't be done, won't be implemented, will not do, will not fix, will not be done, will not be implemented,
     verworfen, gestrichen, abgelehnt, abgebrochen, storniert, zurückgezogen, entfällt, entfallen, hinfällig, veraltet, obsolet, entfernt, gelöscht, duplikat, nicht im umfang, nicht im scope, außerhalb des umfangs, nicht benötigt, nicht mehr benötigt, wird nicht umgesetzt,
     descartad+, cancelad+, rechazad+, anulad+, retirad+, eliminad+, abandonad+, desestimad+, obsolet+, duplicad+, excluid+, fuera de alcance, fuera del alcance, no se hará, no se implementará,
     abandonné+, annulé+, rejeté+, refusé+, retiré+, supprimé+, écarté+, exclu+, caduc, caduque, doublon, hors périmètre, hors scope, non retenu+, ne sera pas fait, ne sera pas réalisé,
     scartat+, annullat+, cancellat+, rifiutat+, respint+, ritirat+, eliminat+, abbandonat+, rimoss+, esclus+, duplicat+, fuori ambito, fuori perimetro, fuori scope, non si farà,
     rejeitad+, recusad+, removid+, fora de escopo, fora do escopo, fora de âmbito, fora do âmbito, não será feito, não será implementado,
     放弃, 取消, 拒绝, 驳回, 撤回, 撤销, 废弃, 作废, 删除, 移除, 过时, 不做, 不实现, 不予实现, 不再需要, 超出范围, 范围外, 不在范围, 不在范围内",
);

pub static DEFERRED: Words = Words::new(
    "deferred, postponed, on hold, parked, paused, suspended, shelved, later, future, icebox, someday,
     zurückgestellt, verschoben, vertagt, pausiert, ausgesetzt, später,
     aplazad+, pospuest+, postergad+, diferid+, suspendid+, en pausa,
     reporté+, différé+, ajourné+, suspendu+, en pause, plus tard,
     rinviat+, rimandat+, posticipat+, sospes+,
     adiad+, suspens+, pausad+, em pausa,
     推迟, 延期, 延后, 暂缓, 暂停, 搁置, 暂不做",
);

pub static OPEN: Words = Words::new(
    "draft, approved, accepted, agreed, proposed, planned, new, open, to do, todo, backlog, ready, active, started, doing, wip, in progress, ongoing, in development, in review, under review, review, reviewed, in test, in testing, testing, blocked, pending, final, rejected by qa, rejected in test, rejected in testing,
     entwurf, freigegeben, genehmigt, akzeptiert, vorgeschlagen, geplant, neu, offen, bereit, begonnen, in arbeit, in bearbeitung, in umsetzung, in prüfung, im test, blockiert,
     borrador, aprobad+, aceptad+, propuest+, planificad+, nuev+, abiert+, pendiente, por hacer, en curso, en progreso, en desarrollo, en revisión, en pruebas, bloquead+,
     brouillon, approuvé+, validé+, accepté+, proposé+, planifié+, nouveau, ouvert+, à faire, prêt+, en cours, en attente, en revue, en test, bloqué+,
     bozza, approvat+, accettat+, propost+, pianificat+, nuov+, apert+, da fare, in corso, in lavorazione, in sviluppo, in revisione, bloccat+,
     rascunho, aprovad+, aceit+, planejad+, nov+, abert+, pendente, a fazer, em andamento, em curso, em desenvolvimento, em revisão, em teste,
     草稿, 批准, 确认, 计划, 新建, 待, 进行中, 开发中, 测试中, 评审中, 处理中",
);

/// They say that a status holds in part, or perhaps.
pub static HEDGES: Words = Words::new(
    "partly, partially, partial, in part, half, almost, nearly, mostly, maybe, probably, possibly, except, apart from, but not, untested, not tested, not yet tested, awaiting test, awaiting testing, needs testing,
     teilweise, zum teil, halb, fast, vielleicht, eventuell, außer, bis auf, ungetestet, nicht getestet,
     parcialmente, parcial, en parte, casi, a medias, quizás, excepto, salvo, sin probar,
     partiellement, en partie, presque, à moitié, peut-être, sauf, non testé+,
     parzialmente, in parte, quasi, forse, tranne, non testat+,
     em parte, quase, talvez, exceto, não testad+,
     部分, 基本, 一半, 可能, 待测试, 未测试",
);

/// They take back the status before them: `cancelled, then reinstated`.
pub static REVIVALS: Words = Words::new(
    "reopened, reinstated, revived, back in scope, needs rework, needs changes, needs revision, back to draft,
     wiedereröffnet, wieder geöffnet, wieder aufgenommen, zu überarbeiten,
     reabiert+, reactivad+, por corregir,
     rouvert+, réouvert+, réactivé+, à retravailler,
     riapert+, riattivat+, da rivedere,
     reabert+, reativad+, a corrigir,
     重新打开, 重新开启, 需修改",
);

pub static NEGATIONS: Words = Words::new(
    "not, never, no longer,
     nicht, noch nicht, nicht mehr,
     no, sin, aún no,
     non, pas,
     non ancora,
     não, ainda não,
     未, 不, 没, 没有, 尚未",
);

/// Passed over before a status: `now obsolete`.
pub static LEADS: Words = Words::new(
    "now, already, fully, was, is, has been,
     bereits, wurde, ist, vollständig,
     ya,
     déjà,
     già,
     já, foi,
     已, 已经, 已被, 被, 客户, 客户已",
);

/// They open a remark with no punctuation before it: `dropped in v2`.
pub static LINKS: Words = Words::new(
    "and, in, on, at, by, for, from, of, as, per, since, after, with, because, due to, last, this, today, yesterday, see,
     und, im, am, vom, von, durch, für, seit, mit, nach, ab, aus, als, wegen, weil, da, laut, siehe,
     y, en, el, por, para, desde, tras, de, del, como, porque, según,
     et, le, par, pour, depuis, dans, du, des, car, après, suite à,
     e, il, dal, dalla, nel, nella, di, della, dopo, perché,
     em, no, na, pelo, pela, do, após,
     了, 于, 因, 由于, 和, 与, 及",
);

/// Work that a rate for a whole project covers.
pub static OVERHEADS: Words = Words::new(
    "management, manage the project, project management, project manager, project coordination, pm, test, tests, testing, unit tests, unit testing, integration tests, integration testing, system test, system testing, acceptance test, acceptance tests, acceptance testing, qa, quality assurance,
     projektmanagement, projektleitung, testen, systemtest, integrationstest, abnahmetest, qualitätssicherung, qs,
     gestión de proyecto, gestión del proyecto, gestión de proyectos, dirección de proyecto, pruebas, control de calidad,
     gestion de projet, gestion du projet, pilotage, recette, assurance qualité,
     gestione del progetto, gestione progetto, collaudo, controllo qualità,
     gestão de projeto, gestão do projeto, gestão de projetos, gerenciamento de projeto, gerenciamento do projeto, testes,
     项目管理, 管理, 测试, 系统测试, 集成测试, 验收测试, 质量保证",
);

/// The letters are those of MoSCoW, of high, medium and low, and of A, B and C. `B` also stands
/// for the Romance words for low, and still sorts before `C` by its name.
pub static PRIORITIES: [(Priority, Words); 8] = [
    (Priority::Must, Words::new(
        "must, m, mo, mh, critical, blocker, highest, very high, top, essential, urgent, mandatory, required,
         muss, pflicht, kritisch, sehr hoch, höchste, dringend, zwingend,
         debe, crític+, muy alt+, esencial, imprescindible, obligatori+, urgente,
         doit, critique, très haut+, très élevé+, essentiel, essentielle, indispensable, obligatoire, bloquant+, vital+,
         deve, molto alt+, altissim+, essenziale, obbligatori+,
         muito alt+, essencial, obrigatóri+,
         必须, 必需, 紧急, 最高, 极高",
    )),
    (Priority::High, Words::new("high, h, a, major, now, hoch, hohe, alt+, haut+, élevé+, majeur+, 高, 较高")),
    (Priority::Should, Words::new(
        "should, s, sh, important, next, soll, sollte, wichtig, debería, importante, devrait, dovrebbe, deveria, 应该, 应当, 重要",
    )),
    (Priority::Medium, Words::new("medium, med, normal+, moderate, mittel, mittlere, medi+, moyen, moyenne, 中, 一般, 普通")),
    (Priority::Could, Words::new(
        "could, c, co, ch, k, b, nice, optional, desirable, kann, könnte, wünschenswert, podría, opcional, deseable,
         pourrait, optionnel, optionnelle, souhaitable, potrebbe, opzionale, facoltativ+, poderia, desejável, 可以, 可选",
    )),
    (Priority::Low, Words::new("low, l, n, d, minor, later, future, niedrig+, gering+, baj+, bas, bass+, faible, mineur+, baix+, 低, 较低")),
    (Priority::Lowest, Words::new(
        "lowest, very low, trivial, sehr niedrig, sehr gering, muy baj+, très bas, très basse, très faible, molto bass+, muito baix+, 最低, 极低",
    )),
    (Priority::Wont, Words::new(
        "won't, w, wh, will not, wird nicht, no tendrá, ne sera pas, non sarà, não terá, 不会",
    )),
];
