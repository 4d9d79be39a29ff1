//! Macros that give a machine its scripted hooks, its `Spec` and its `Subject`.

mod hooks;

/// What a machine's file and the macros below both name.
pub mod prelude {
    pub use std::sync::LazyLock;

    pub use serde::{Deserialize, Serialize};
    pub use statemachine::{AnyState, Next, Step, machine};

    pub(crate) use super::hooks::{flagged_hook, hooks, receive};
    pub(crate) use super::{conversion, declare, edge, next, scripted};
    pub use crate::case::Case;
    pub(crate) use crate::data::labelled;
    pub use crate::data::{Answer, Labelled, Parcel, Score};
    pub use crate::harness::check;
    pub use crate::script::{Fault, Reply};
    pub use crate::spec::Edge::{Goto, GotoInto, Pop, PopWith, Push, Quit, Reset};
    pub use crate::spec::Number::{Argument, DigitOf, Drawn, Fixed, Patience, Tried};
    pub use crate::spec::Place::{Context, FieldOf};
    pub use crate::spec::Test::{Is, Signal};
    pub use crate::spec::{Clock, DEFAULT, Edge, Flag, Spec, StateSpec};
    pub use crate::subject::{Call, Output, Returned, Subject, View};
    pub use crate::trace::Hook::{Event, Physics, Pose, Update, Who};
    pub use crate::trace::{Entry, Hook, Label, Name, record};
}

/// Declares the enum `Game`, with the options that all machines share, with an `on_change` if one
/// is given, and with these fillers. They come first, so that the real states' indices are high.
macro_rules! declare {
    (
        [$($on_change:ident)?]
        [$($Filler:ident)*]
        #[machine($($option:tt)*)]
        enum $Game:ident { $($variants:tt)* }
    ) => {
        #[machine(
            update(dt: u32),
            physics = update(),
            event(key: u32),
            render(script: &mut Script),
            notify = broadcast(script: &mut Script),
            who = query() -> Option<Label> { None },
            id(derive(Serialize, Deserialize)),
            derive(Clone, Debug, PartialEq, Serialize, Deserialize),
            $(on_change = crate::trace::$on_change,)?
            $($option)*
        )]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum $Game {
            $(
                #[state(initial)]
                $Filler(crate::filler::$Filler),
            )*
            $($variants)*
        }

        type Script = crate::script::Script<GameId>;

        const IS_OBSERVED: bool = !stringify!($($on_change)?).is_empty();
    };
}

/// Scripts the machine `Game` of the calling module, from a table with one row for each state:
///
/// ```text
/// State { fields } in Parent: HooksTrait(lent parents) + ReceiveTrait<Value>, [flags], [edges];
/// ```
///
/// The lines before the rows repeat the machine's options, and name its optional methods.
/// A row lists the edges of its triggers, and an edge of `any` if the state's hooks are to take it.
/// The module imports `script::fallible` or `script::infallible` as `mode`.
macro_rules! scripted {
    (
        $(clock: $clock:ident;)?
        $(decide: $decide:ident;)?
        $(pose: $pose:ident;)?
        output: $Output:ty;
        initial: [$($Initial:ident),+];
        any:
            [$($any_flag:ident($($any_detail:expr),+)),*],
            [$($any:ident $(($AnyTarget:ident))?),*];
        $(
            $State:ident $({ $($field:ident),+ })? $(in $Parent:ident)?:
            $Hooks:ident $lent:tt $(+ $Receive:ident<$Value:ident>)*,
            [$($flag:ident $(($($detail:expr),+))?),*],
            [$($kind:ident $(($Target:ident))?),*];
        )+
    ) => {
        type GameOutput = $Output;

        $(
            labelled!($State $({ $($field),+ })?);
            hooks!($State, $Hooks, $lent, $lent, $($flag)*);
            receive!($State, $lent, $($Receive<$Value>)*);
            $(conversion!($State, $kind $($Target)?);)*

            impl $State {
                const EDGES: &[Edge] = &[$(edge!($kind $($Target)?)),*];

                fn take(edge: Edge, mark: u32) -> Next<Game, Self> {
                    $(if edge == edge!($kind $($Target)?) {
                        return next!(Next, mark, $kind $($Target)?);
                    })*
                    unreachable!("{edge:?} with mark {mark} is not in the table")
                }
            }
        )+

        impl Game {
            fn label(&self) -> Label {
                match self {
                    $(Self::$State(state) => state.label(),)+
                    #[allow(unreachable_patterns, reason = "only some sides have fillers")]
                    _ => unreachable!("no run enters a filler"),
                }
            }

            fn take_any(edge: Edge, mark: u32) -> Next<Self, AnyState> {
                $(if edge == edge!($any $($AnyTarget)?) {
                    return next!(AnyState, mark, $any $($AnyTarget)?);
                })*
                unreachable!("{edge:?} is not in the table")
            }
        }

        impl Subject for GameMachine {
            const CAN_FAIL: bool = mode::CAN_FAIL;
            const IS_OBSERVED: bool = IS_OBSERVED;

            fn spec() -> &'static Spec {
                static STATES: LazyLock<Vec<StateSpec>> = LazyLock::new(|| vec![$(StateSpec {
                    parent: <[Name]>::first(&[$(stringify!($Parent))?]).copied(),
                    fields: &[$($(stringify!($field)),+)?],
                    has_impl: stringify!($Hooks) != "NoImpl",
                    ..StateSpec::new(
                        stringify!($State),
                        &[$(Flag::$flag $(($($detail),+))?),*],
                        $State::EDGES,
                    )
                }),+]);
                static SPEC: LazyLock<Spec> = LazyLock::new(|| {
                    let spec = Spec {
                        has_output: GameOutput::HOLDS_MARK,
                        $(clock: Some(Clock::$clock),)?
                        initial: &[$(stringify!($Initial)),+],
                        any: StateSpec::new(
                            "any",
                            &[$(Flag::$any_flag($($any_detail),+)),*],
                            &[$(edge!($any $($AnyTarget)?)),*],
                        ),
                        states: &STATES,
                        ..Spec::default()
                    };
                    spec.with_layers()
                });
                &SPEC
            }

            fn build(state: Label) -> Game {
                match state.name {
                    $(stringify!($State) => $State::build(state).into(),)+
                    _ => unreachable!("{state:?} is not in the table"),
                }
            }

            fn label(state: &Game) -> Label {
                state.label()
            }

            fn begin(state: Label, script: Option<&mut Script>) -> Self {
                match state.name {
                    $(stringify!($Initial) => match script {
                        Some(script) => Self::start($Initial::build(state), script),
                        None => Self::starting_at($Initial::build(state)),
                    },)+
                    _ => unreachable!("{state:?} is not initial"),
                }
            }

            fn rebuild(stack: Vec<Game>) -> Result<Self, (usize, Name)> {
                Self::from_stack(stack).map_err(|error| (error.index, error.state.name()))
            }

            fn call(&mut self, call: Call, script: &mut Script) -> Returned<Fault> {
                let status = match call {
                    Call::Update(dt) => self.update(dt, script),
                    Call::Physics => self.physics(script),
                    $(Call::Decide => self.$decide(script),)?
                    #[allow(unreachable_patterns, reason = "only some machines lack the method")]
                    Call::Decide => unreachable!("this machine cannot decide"),
                    Call::Event(key) => self.event(key, script),
                    $(Call::Apply(stringify!($State), edge, mark) => {
                        self.apply($State::take(edge, mark), script)
                    })+
                    Call::Apply(name, ..) => unreachable!("{name} is not in the table"),
                    Call::ApplyAny(edge, mark) => self.apply(Game::take_any(edge, mark), script),
                    Call::Render => return mode::into_result(self.render(script)).map(|()| None),
                    Call::Broadcast => return mode::into_result(self.notify(script)).map(|()| None),
                    Call::Stop => {
                        self.stop(script);
                        return Ok(None);
                    }
                    Call::Reenter => {
                        self.reenter(script);
                        return Ok(None);
                    }
                };
                mode::into_result(status).map(GameOutput::with_mark).map(Some)
            }

            fn ask_pose(&self, _offset: u32) -> Option<Option<u32>> {
                None $(.or(Some(self.$pose(_offset))))?
            }

            fn view(&self) -> View {
                View {
                    is_running: self.is_running(),
                    depth: self.depth(),
                    id: self.id().map(|id| id.name()),
                    current: self.current().map(Game::label),
                    query: self.who(),
                    stack: self.stack().map(Game::label).collect(),
                    visible: self.visible().map(Game::label).collect(),
                    active: vec![$(self.is_active::<$State>()),+],
                    found: vec![$(self.find::<$State>().map($State::label)),+],
                }
            }
        }
    };
}

/// The `From` that an edge needs. Its target takes the mark of the parcel, or else of the source.
macro_rules! conversion {
    ($State:ident, GotoInto $Target:ident) => {
        impl From<$State> for $Target {
            fn from(old: $State) -> Self {
                record(Entry::Converted(old.label()));
                Self::marked(old.label().mark)
            }
        }
    };
    ($State:ident, GotoWith $Target:ident) => {
        impl From<($State, Parcel)> for $Target {
            fn from(parts: ($State, Parcel)) -> Self {
                record(Entry::Converted(parts.0.label()));
                Self::marked(parts.1.label().mark)
            }
        }
    };
    ($State:ident, $kind:ident $($Target:ident)?) => {};
}

macro_rules! edge {
    ($kind:ident $($Target:ident)?) => {
        Edge::$kind $((stringify!($Target)))?
    };
}

/// Calls the constructor for an edge, on `Next` or on `AnyState`.
macro_rules! next {
    ($On:ident, $mark:ident, Goto $Target:ident) => {
        $On::goto($Target::marked($mark))
    };
    ($On:ident, $mark:ident, GotoInto $Target:ident) => {
        $On::goto_into::<$Target>()
    };
    ($On:ident, $mark:ident, GotoWith $Target:ident) => {
        $On::goto_with::<$Target>(Parcel::marked($mark))
    };
    ($On:ident, $mark:ident, Push $Target:ident) => {
        $On::push($Target::marked($mark))
    };
    ($On:ident, $mark:ident, Pop) => {
        $On::pop()
    };
    ($On:ident, $mark:ident, PopWith $Value:ident) => {
        $On::pop_with($Value::marked($mark))
    };
    ($On:ident, $mark:ident, Reset $Target:ident) => {
        $On::reset($Target::marked($mark))
    };
    ($On:ident, $mark:ident, Quit) => {
        $On::quit_with(<GameOutput as Output>::marked($mark))
    };
}

pub(crate) use {conversion, declare, edge, next, scripted};
