//! Drives the manager, and does for the states what they cannot do from inside it.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::{Terminal, backend::Backend};
use statemachine::{CanPush, Next};

use crate::key::Key;
use crate::save::LoadError;
use crate::screens::{Confirm, Menu, Notice, Paused, Playing, Question};
use crate::world::{Request, World};
use crate::{Screen, ScreenMachine, ui};

pub struct App {
    machine: ScreenMachine,
    world: World,
    fits_terminal: bool,
}

impl App {
    pub fn new(mut world: World) -> Self {
        Self {
            machine: ScreenMachine::start(Menu::default(), &mut world),
            world,
            fits_terminal: true,
        }
    }

    pub fn is_running(&self) -> bool {
        self.machine.is_running()
    }

    pub fn draw<B: Backend>(&mut self, terminal: &mut Terminal<B>) -> Result<(), B::Error> {
        let frame = terminal.draw(|frame| ui::draw(frame, &self.machine, &self.world))?;
        self.fits_terminal = ui::fits(frame.area);
        Ok(())
    }

    pub fn update(&mut self, dt: Duration) {
        if self.fits_terminal {
            self.machine.update(dt, &mut self.world);
        } else if self.machine.is_active::<Playing>() {
            // The snake must not crash where the player cannot see it.
            self.push::<Playing, _>(Paused::default());
        }
        #[cfg(feature = "inspector")]
        statemachine_inspector::watch!("screens", self.machine);
    }

    pub fn press(&mut self, event: KeyEvent) {
        // Raw mode turns Ctrl-C into a key like any other.
        if matches!(event.code, KeyCode::Char('c' | 'C'))
            && event.modifiers.contains(KeyModifiers::CONTROL)
        {
            self.machine.stop(&mut self.world);
        } else if self.fits_terminal
            && let Some(key) = Key::from_event(event)
        {
            self.machine.key(key, &mut self.world);
            match self.world.request.take() {
                Some(Request::Continue) => self.load(),
                Some(Request::Save) => self.save_or_ask(),
                Some(Request::ReplaceSave) => self.save(),
                None => {}
            }
        }
    }

    fn load(&mut self) {
        match self.world.save_file.load() {
            Ok(saved) => {
                self.machine.stop(&mut self.world);
                self.machine = saved.machine;
                self.world.settings = saved.settings;
            }
            Err(error) => {
                let notice = Notice::not_loaded(&self.world.save_file, &error);
                self.push::<Menu, _>(notice);
            }
        }
    }

    fn save_or_ask(&mut self) {
        let question = match self.world.save_file.load() {
            Err(LoadError::Missing) => return self.save(),
            Err(LoadError::Unreadable(_) | LoadError::Damaged(_)) => Question::ReplaceBadSave,
            Ok(_) => Question::ReplaceSave,
        };
        self.push::<Paused, _>(Confirm::new(question));
    }

    fn save(&mut self) {
        let file = &self.world.save_file;
        let notice = match file.store(&self.machine, self.world.settings) {
            Ok(()) => Notice::saved(file),
            Err(error) => Notice::not_saved(file, &error),
        };
        self.push::<Paused, _>(notice);
    }

    /// Takes the push edge of state `S` from outside. The compiler checks it all the same.
    fn push<S: CanPush<Screen, T>, T>(&mut self, target: T) {
        let next = Next::<Screen, S>::push(target);
        self.machine.apply(next, &mut self.world);
    }
}
