//! Macros for the hooks of one state, each of which records itself and asks the script.

/// The impl of a state's hooks trait, unless the table names `NoImpl` in its place.
macro_rules! hooks {
    ($State:ident, NoImpl, $($rest:tt)*) => {};
    (
        $State:ident,
        $Hooks:ident,
        ($($lent:ident: $Lender:ident),*),
        $all_lent:tt,
        $($flag:ident)*
    ) => {
        impl $State {
            fn reply(&mut self, script: &mut Script) -> mode::Outcome<Next<Game, Self>> {
                mode::from_result(script.reply(Self::EDGES).map(|reply| match reply {
                    Reply::Stay => Next::stay(),
                    Reply::SetTime(elapsed) => {
                        self.relabel(Label { elapsed, ..self.label() });
                        Next::stay()
                    }
                    Reply::Pass => Next::pass(),
                    Reply::Take(edge, mark) => Self::take(edge, mark),
                }))
            }

            fn ran(&self, hook: Hook, $($lent: &$Lender),*) {
                record(Entry::Ran(hook, self.label(), vec![$($lent.label()),*]));
            }
        }

        impl $Hooks for $State {
            fn enter(&mut self, $($lent: &mut $Lender,)* script: &mut Script) {
                self.ran(Hook::Enter, $($lent),*);
                script.enter();
            }

            fn exit(&mut self, $($lent: &mut $Lender,)* _: &mut Script) {
                self.ran(Hook::Exit, $($lent),*);
            }

            fn pause(&mut self, $($lent: &mut $Lender,)* _: &mut Script) {
                self.ran(Hook::Pause, $($lent),*);
            }

            fn resume(&mut self, $($lent: &mut $Lender,)* _: &mut Script) {
                self.ran(Hook::Resume, $($lent),*);
            }

            fn physics(
                &mut self,
                $($lent: &mut $Lender,)*
                script: &mut Script,
            ) -> mode::Outcome<Next<Game, Self>> {
                self.ran(Hook::Physics, $($lent),*);
                self.reply(script)
            }

            fn update(
                &mut self,
                $($lent: &mut $Lender,)*
                _: u32,
                script: &mut Script,
            ) -> mode::Outcome<Next<Game, Self>> {
                self.ran(Hook::Update, $($lent),*);
                self.reply(script)
            }

            fn event(
                &mut self,
                $($lent: &mut $Lender,)*
                _: u32,
                script: &mut Script,
            ) -> mode::Outcome<Next<Game, Self>> {
                self.ran(Hook::Event, $($lent),*);
                self.reply(script)
            }

            fn render(&self, $($lent: &$Lender,)* script: &mut Script) -> mode::Outcome<()> {
                self.ran(Hook::Render, $($lent),*);
                mode::from_result(script.outcome())
            }

            fn notify(
                &mut self,
                $($lent: &mut $Lender,)*
                script: &mut Script,
            ) -> mode::Outcome<()> {
                self.ran(Hook::Broadcast, $($lent),*);
                mode::from_result(script.outcome())
            }

            fn who(&self, $(_: &$Lender),*) -> Option<Label> {
                Some(self.label())
            }

            $(flagged_hook!($flag, $all_lent);)*
        }
    };
}

/// The hook that a state writes only if it has this flag.
macro_rules! flagged_hook {
    (Decides, ($($lent:ident: $Lender:ident),*)) => {
        fn decide(
            &mut self,
            $($lent: &mut $Lender,)*
            script: &mut Script,
        ) -> mode::Outcome<Next<Game, Self>> {
            self.ran(Hook::Decide, $($lent),*);
            self.reply(script)
        }
    };
    (OwnPose, ($($lent:ident: $Lender:ident),*)) => {
        fn pose(&self, $(_: &$Lender,)* offset: u32) -> u32 {
            offset + self.label().mark
        }
    };
    ($flag:ident, $lent:tt) => {};
}

macro_rules! receive {
    ($State:ident, $lent:tt,) => {};
    (
        $State:ident,
        ($($lent:ident: $Lender:ident),*),
        $Receive:ident<$Value:ident> $($rest:tt)*
    ) => {
        impl $Receive<$Value> for $State {
            fn receive(
                &mut self,
                $($lent: &mut $Lender,)*
                value: $Value,
                script: &mut Script,
            ) -> mode::Outcome<Next<Game, Self>> {
                self.ran(Hook::Receive(value.label()), $($lent),*);
                self.reply(script)
            }
        }

        receive!($State, ($($lent: $Lender),*), $($rest)*);
    };
}

pub(crate) use {flagged_hook, hooks, receive};
