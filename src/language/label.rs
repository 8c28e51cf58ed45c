/// The sort of block that a header opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockKind {
    Project,
    Glossary,
    UseCase,
    Work,
    /// Planning fields for an item that is written elsewhere.
    Plan,
    /// What stands above a file's first header.
    Preamble,
}

/// What a field's label means, in whichever spelling and language it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    UseCaseId,
    UseCaseName,
    /// A use case's actors, or an actor's entry in the glossary.
    Actors,
    SecondaryActors,
    Preconditions,
    MainScenario,
    Alternatives,
    Exceptions,
    Extensions,
    Postconditions,
    BusinessRules,
    Includes,
    Extends,
    Release,
    Priority,
    Tags,
    Status,
    Share,
    Actual,
    Size,
    Transactions,
    Allow,
    /// A branch's condition. Outside a branch it is a note.
    Trigger,
    /// Introduces a branch's steps. Outside a branch it is the main scenario.
    Flow,
    Description,
    /// A customary field that is kept and not counted, such as `Frequency`.
    Note,
    Effort,
    Entity,
    Kind,
    Aliases,
    Fields,
    Sources,
    System,
    Language,
    Budget,
    HourlyCost,
    Team,
    CostDrivers,
    Cocomo,
    SizeBasis,
    CountTransactionsAs,
    Rate,
    History,
    EffortColumn,
    SizeColumn,
    Attributes,
    Model,
    Rules,
}

impl BlockKind {
    /// The labels that mean something here, in the order in which they are usually written.
    #[rustfmt::skip]
    pub fn labels(self) -> &'static [Label] {
        use Label::*;
        match self {
            Self::UseCase => &[
                UseCaseId, UseCaseName, Description, Actors, SecondaryActors, Release, Priority, Tags,
                Status, Share, Actual, Size, Transactions, Includes, Extends, Trigger, Preconditions,
                MainScenario, Flow, Alternatives, Exceptions, Extensions, Postconditions,
                BusinessRules, Allow, Note,
            ],
            Self::Work => &[Description, Effort, Release, Priority, Tags, Status, Actual, Allow, Note],
            Self::Plan => &[
                Release, Priority, Tags, Status, Share, Actual, Size, Transactions, Allow, Description, Note,
            ],
            Self::Glossary => &[Actors, Entity, Kind, Aliases, Fields, Description, Note],
            Self::Project => &[
                Description, Sources, System, Language, Budget, HourlyCost, Team, CostDrivers, Cocomo,
                SizeBasis, CountTransactionsAs, Rate, History, EffortColumn, SizeColumn, Attributes, Model,
                Rules, Note,
            ],
            Self::Preamble => &[],
        }
    }
}

impl Label {
    pub fn is_main(self) -> bool {
        matches!(self, Self::MainScenario | Self::Flow)
    }

    pub fn holds_steps(self) -> bool {
        self.is_main() || self.holds_branches()
    }

    pub fn holds_conditions(self) -> bool {
        matches!(self, Self::Preconditions | Self::Postconditions | Self::BusinessRules)
    }

    pub fn holds_actors(self) -> bool {
        matches!(self, Self::Actors | Self::SecondaryActors)
    }

    pub fn holds_prose(self) -> bool {
        matches!(self, Self::Description | Self::Trigger | Self::Note)
    }

    /// Whether the field is a mark of a use case, and of little else.
    pub fn is_core(self) -> bool {
        self.holds_steps()
            || matches!(self, Self::Actors | Self::Preconditions | Self::Postconditions)
    }

    /// Whether the field overrides what is counted or checked.
    pub fn sets_figure(self) -> bool {
        matches!(self, Self::Size | Self::Share | Self::Actual | Self::Transactions | Self::Allow)
    }

    pub fn holds_branches(self) -> bool {
        matches!(self, Self::Alternatives | Self::Exceptions | Self::Extensions)
    }
}
