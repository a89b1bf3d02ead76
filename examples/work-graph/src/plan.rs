//! Lays out the queues of any graph, and orders its dispatches. It needs only reflection.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use ferry_translator::{Node, NodeId, NodeOutput, Options, Target, parse, reflect};

/// One dispatch of one node.
pub struct Step {
    pub entry_point: String,
    pub node: Node,
    pub launch_block: Vec<u32>,
}

pub struct Plan {
    /// The queue memory, as words.
    pub memory: Vec<u32>,
    /// Producers come before their consumers.
    pub steps: Vec<Step>,
    /// The address of the queue of each node, for each count of remaining recursion levels.
    queues: HashMap<(NodeId, u32), u32>,
}

impl Plan {
    /// Gives each queue room for `capacity` records.
    pub fn new(library: &[u8], capacity: u32) -> Result<Self> {
        let module = parse(library)?;
        let mut nodes = Vec::new();
        for (name, _) in module.entry_points() {
            let reflection = reflect(&[&module], name, &Options::default(), &Target::default())?;
            nodes.extend(reflection.node.map(|node| (name, node)));
        }
        // Address 0 stands for no queue.
        let mut plan = Self { memory: vec![0; 2], steps: Vec::new(), queues: HashMap::new() };
        let outputs = nodes.iter().flat_map(|(_, node)| &node.outputs);
        let scrap =
            plan.allocate(outputs.map(|it| it.max_records * it.record.size).max().unwrap_or(0));
        for (_, node) in nodes.iter().filter(|(_, node)| node.shares_input_of.is_none()) {
            (0..=node.max_recursion_depth)
                .for_each(|levels| plan.add_queue(node, levels, capacity));
        }
        for (name, node) in producers_first(nodes)? {
            for levels in (0..=node.max_recursion_depth).rev() {
                let launch_block = plan.launch_block(&node, levels, scrap)?;
                plan.steps.push(Step {
                    entry_point: name.into(),
                    node: node.clone(),
                    launch_block,
                });
            }
        }
        Ok(plan)
    }

    /// Puts the graph's input into a node's queue.
    pub fn feed<const WORDS: usize>(
        &mut self,
        id: &NodeId,
        records: &[[u32; WORDS]],
    ) -> Result<()> {
        let header = self.entrance(id).context("the graph has no such node")? as usize / 4;
        let [_, _, capacity, stride, start] = self.memory[header..][..5].try_into()?;
        let (count, words) = (u32::try_from(records.len())?, records.as_flattened());
        ensure!(count <= capacity && stride as usize == 4 * WORDS, "the records do not fit");
        self.memory[header..][..2].fill(count);
        self.memory[start as usize / 4..][..words.len()].copy_from_slice(words);
        Ok(())
    }

    /// How many records found their queue full, given the memory after a run.
    pub fn lost_records(&self, memory: &[u32]) -> u32 {
        let headers = self.queues.values().map(|&address| &memory[address as usize / 4..]);
        headers.map(|header| header[1] - header[0]).sum()
    }

    fn allocate(&mut self, bytes: u32) -> u32 {
        let address = 4 * self.memory.len() as u32;
        self.memory.resize((address + bytes).next_multiple_of(8) as usize / 4, 0);
        address
    }

    fn add_queue(&mut self, node: &Node, levels: u32, capacity: u32) {
        let records = self.allocate(capacity * node.input.size);
        let counters = self.allocate(if node.input.tracks_sharing { 4 * capacity } else { 0 });
        self.queues.insert((node.id.clone(), levels), 4 * self.memory.len() as u32);
        self.memory.extend([0, 0, capacity, node.input.size, records, counters]);
    }

    /// The queue that other nodes send to.
    fn entrance(&self, id: &NodeId) -> Option<u32> {
        (0..).map_while(|levels| self.queues.get(&(id.clone(), levels))).last().copied()
    }

    fn launch_block(&self, node: &Node, levels: u32, scrap: u32) -> Result<Vec<u32>> {
        let input = match &node.shares_input_of {
            Some(owner) => self.entrance(owner).context("a node shares the input of no node")?,
            None => self.queues[&(node.id.clone(), levels)],
        };
        let groups_per_record = node.dispatch_grid.map_or(1, |grid| grid.iter().product());
        let mut block = vec![input, groups_per_record, levels, scrap];
        block.resize(4 + node.outputs.len(), 0);
        for (index, output) in node.outputs.iter().enumerate() {
            let targets = self.queues.keys().filter(|(id, _)| reaches(output, id));
            let length = targets.map(|(id, _)| id.index - output.target.index + 1).max();
            block[4 + index] = 4 * block.len() as u32;
            block.push(length.unwrap_or(0));
            block.extend((0..length.unwrap_or(0)).map(|step| {
                let id = NodeId { index: output.target.index + step, ..output.target.clone() };
                match id == node.id {
                    true => levels.checked_sub(1).map_or(0, |levels| self.queues[&(id, levels)]),
                    false => self.entrance(&id).unwrap_or(0),
                }
            }));
        }
        Ok(block)
    }
}

fn reaches(output: &NodeOutput, id: &NodeId) -> bool {
    let step = id.index.checked_sub(output.target.index).filter(|_| id.name == output.target.name);
    step.is_some_and(|step| output.array_size.is_none_or(|size| step < size))
}

fn producers_first(mut waiting: Vec<(&str, Node)>) -> Result<Vec<(&str, Node)>> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_fed = |node: &Node| {
            let input = node.shares_input_of.as_ref().unwrap_or(&node.id);
            let others = waiting.iter().filter(|(_, other)| other.id != node.id);
            others.flat_map(|(_, other)| &other.outputs).any(|output| reaches(output, input))
        };
        let next = waiting.iter().position(|(_, node)| !is_fed(node));
        ordered.push(waiting.remove(next.context("the graph has a cycle")?));
    }
    Ok(ordered)
}
