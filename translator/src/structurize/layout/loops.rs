//! Loops. The header and the latch are slots of their own, without code.

use super::{Label, OpenLoop, Task, Writer, next};
use crate::analysis::Rank;
use crate::ir::Spv;
use crate::structurize::loops::{FUNCTION, Region};
use crate::structurize::{Condition, Exit, Merge};

impl Writer<'_> {
    pub fn open_loop(&mut self, region: Region) {
        let [header, body, latch, merge] = [(); 4].map(|()| self.label());
        self.continue_at(header);
        self.end(Merge::Loop { merge, latch }, Exit::Jump(body));
        self.start(body);
        let arrived_before = self.arrived[self.nesting.loops.regions[region].parent];
        let (breaks, continues, test) = (0, 0, None);
        self.open_loops.push(OpenLoop {
            region,
            header,
            latch,
            merge,
            breaks,
            continues,
            test,
            arrived_before,
        });
        self.tasks.push(Task::CloseLoop);
    }

    /// The edges that broke out go on: further out, to the enclosing latch, or to a follower.
    pub fn close_loop(&mut self) {
        let Some(closed) = self.open_loops.pop() else { return };
        self.start(closed.latch);
        let back_edge = self.back_edge(&closed);
        self.end(Merge::None, back_edge);
        self.start_merge(closed.merge, closed.breaks > 0);

        let region = self.open_loops.last().map_or(FUNCTION, |open| open.region);
        debug_assert_eq!(region, self.nesting.loops.regions[closed.region].parent);
        let staying = self.arrived[region].at_blocks - closed.arrived_before.at_blocks;
        let continuing = self.arrived[region].at_latch - closed.arrived_before.at_latch;
        let leaving = closed.breaks - staying - continuing;
        self.pending = staying;
        let Some(open) = self.open_loops.last_mut() else { return };
        open.breaks += leaving;
        open.continues += continuing;
        let (merge, latch) = (open.merge, open.latch);
        if leaving > 0 {
            self.jump_if(
                next(Spv::ULessThan, self.number(region, Rank(0))),
                merge,
                staying + continuing == 0,
            );
        }
        if continuing > 0 {
            let header = self.nesting.loops.regions[region].header;
            self.jump_if(next(Spv::IEqual, self.number(region, header)), latch, staying == 0);
        }
    }

    /// Drivers compile a `do while` faster with its test in the latch, so it moves there if it can.
    fn back_edge(&mut self, closed: &OpenLoop) -> Exit {
        let test = closed
            .test
            .filter(|_| closed.continues == 1)
            .map(|slot| &mut self.layout.blocks[slot].exit);
        let Some(exit @ &mut Exit::If { condition, then, otherwise }) = test else {
            return Exit::Jump(closed.header);
        };
        *exit = Exit::Jump(closed.latch);
        let [then, otherwise] = [then, otherwise]
            .map(|label| if label == closed.latch { closed.header } else { label });
        Exit::If { condition, then, otherwise }
    }

    fn jump_if(&mut self, condition: Condition, target: Label, always_holds: bool) {
        if always_holds {
            return self.end(Merge::None, Exit::Jump(target));
        }
        let rest = self.label();
        self.end(Merge::None, Exit::If { condition, then: target, otherwise: rest });
        self.start(rest);
    }
}
