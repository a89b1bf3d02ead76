//! Shows a DXIL pixel shader in a window. `docs/viewer.md` is its manual.

mod gpu;
mod painter;
mod source;
mod swapchain;

use std::env;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

use crate::gpu::Gpu;
use crate::painter::Painter;
use crate::source::Source;

const USAGE: &str = "usage: ferry-viewer [SHADER.dxil | SHADER.dxbc | SHADER.hlsl]

Draws a pixel shader in a window, and reloads it when its file changes. The shader gets SV_Position
and cbuffer Frame : register(b0) { float2 size; float seconds; }. Escape closes the window.";
const FRAME: Duration = Duration::from_millis(16);

struct Viewer {
    source: Option<Source>,
    painter: Option<Painter>,
    started: Instant,
    outcome: Result<()>,
}

impl Viewer {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let attributes = Window::default_attributes()
            .with_title("Ferry")
            .with_inner_size(PhysicalSize::new(960, 540));
        self.painter = Some(Painter::new(Gpu::new(events.create_window(attributes)?)?)?);
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let Some(painter) = &mut self.painter else { return Ok(()) };
        if let Some(source) = &mut self.source
            && let Some(dxil) = source.poll()
        {
            match dxil.and_then(|dxil| painter.set_shader(&dxil)) {
                Ok(()) => eprintln!("{}: loaded", source.path.display()),
                Err(why) => {
                    eprintln!("{}: {why:#}; the last good shader stays", source.path.display())
                }
            }
        }
        painter.draw(self.started.elapsed().as_secs_f32())
    }

    fn stop_on_error(
        &mut self,
        events: &ActiveEventLoop,
        step: impl FnOnce(&mut Self) -> Result<()>,
    ) {
        if let Err(error) = step(self) {
            self.outcome = Err(error);
            events.exit();
        }
    }
}

impl ApplicationHandler for Viewer {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.stop_on_error(events, |viewer| viewer.open(events));
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::Init | StartCause::ResumeTimeReached { .. }) {
            events.set_control_flow(ControlFlow::wait_duration(FRAME));
            self.stop_on_error(events, Self::draw);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                events.exit()
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.painter = None;
    }
}

fn main() -> Result<()> {
    let source = match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => None,
        [flag] if flag == "--help" || flag == "-h" => {
            return Ok(writeln!(io::stdout(), "{USAGE}")?);
        }
        [path] if !path.as_encoded_bytes().starts_with(b"-") => Some(Source::new(path.into())?),
        _ => bail!(USAGE),
    };
    let mut viewer = Viewer { source, painter: None, started: Instant::now(), outcome: Ok(()) };
    EventLoop::new().context("there is no display to open a window on")?.run_app(&mut viewer)?;
    viewer.outcome
}
