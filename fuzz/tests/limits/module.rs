//! Writes modules that no compiler would, record by record.

use ferry_fuzz::bitstream::{self, CONSTANTS, Item, METADATA, SYMBOLS};

pub const VOID: u64 = 0;
pub const I32: u64 = 1;
pub const I1: u64 = 2;
pub const I8: u64 = 3;
/// `void ()`
pub const PROCEDURE: u64 = 4;
/// The first two values: `main`, and a word of groupshared memory.
pub const MAIN: u64 = 0;
pub const SHARED: u64 = 1;

pub fn record(code: u64, fields: impl IntoIterator<Item = u64>) -> Item {
    Item::Record { code, fields: fields.into_iter().collect() }
}

fn letters(text: &str) -> impl Iterator<Item = u64> {
    text.bytes().map(u64::from)
}

/// Globals come before constants, and constants before bodies, as their numbers do.
#[derive(Default)]
pub struct Module {
    types: Vec<Item>,
    type_count: u64,
    globals: Vec<Item>,
    constants: Vec<Item>,
    nodes: Vec<Item>,
    named_nodes: Vec<Item>,
    symbols: Vec<Item>,
}

impl Module {
    pub fn new() -> Self {
        let mut module = Self::default();
        let types: [(u64, &[u64]); 5] = [(2, &[]), (7, &[32]), (7, &[1]), (7, &[8]), (21, &[0, 0])];
        types.into_iter().for_each(|(code, fields)| _ = module.ty(code, fields));
        module.function(PROCEDURE);
        module.global(record(7, [I32, 3 << 2 | 2, 0, 0, 0, 0]));
        module
    }

    pub fn ty(&mut self, code: u64, fields: &[u64]) -> u64 {
        self.types.push(record(code, fields.iter().copied()));
        self.type_count += 1;
        self.type_count - 1
    }

    pub fn array(&mut self, length: u64, element: u64) -> u64 {
        self.ty(11, &[length, element])
    }

    pub fn structure(&mut self, name: &str, members: &[u64]) -> u64 {
        self.types.push(record(19, letters(name)));
        self.ty(20, &[&[0], members].concat())
    }

    pub fn signature(&mut self, result: u64, parameters: &[u64]) -> u64 {
        self.ty(21, &[&[0, result], parameters].concat())
    }

    pub fn global(&mut self, record: Item) -> u64 {
        assert!(self.constants.is_empty());
        self.globals.push(record);
        self.values() - 1
    }

    pub fn function(&mut self, ty: u64) -> u64 {
        self.global(record(8, [ty, 0, 0, 0, 0, 0, 0, 0]))
    }

    pub fn operation(&mut self, name: &str, result: u64, parameters: &[u64]) -> u64 {
        let ty = self.signature(result, parameters);
        let function = self.global(record(8, [ty, 0, 1, 0, 0, 0, 0, 0]));
        self.symbols.push(record(1, [function].into_iter().chain(letters(name))));
        function
    }

    pub fn values(&self) -> u64 {
        (self.globals.len() + self.constants.len() / 2) as u64
    }

    pub fn constant(&mut self, ty: u64, constant: Item) -> u64 {
        self.constants.extend([record(1, [ty]), constant]);
        self.values() - 1
    }

    pub fn integer(&mut self, ty: u64, value: u64) -> u64 {
        self.constant(ty, record(4, [2 * value]))
    }

    pub fn undefined(&mut self, ty: u64) -> u64 {
        self.constant(ty, record(3, []))
    }

    /// Gives the node's number plus one, as lists have it.
    fn node(&mut self, node: Item) -> u64 {
        self.nodes.push(node);
        self.nodes.len() as u64
    }

    pub fn text(&mut self, text: &str) -> u64 {
        self.node(record(1, letters(text)))
    }

    pub fn value(&mut self, ty: u64, value: u64) -> u64 {
        self.node(record(2, [ty, value]))
    }

    pub fn number(&mut self, number: u64) -> u64 {
        let value = self.integer(I32, number);
        self.value(I32, value)
    }

    pub fn list(&mut self, nodes: &[u64]) -> u64 {
        self.node(record(3, nodes.iter().copied()))
    }

    pub fn name(&mut self, name: &str, nodes: &[u64]) {
        let numbers = nodes.iter().map(|node| node - 1);
        self.named_nodes.extend([record(4, letters(name)), record(10, numbers)]);
    }

    pub fn profile(&mut self, profile: &str) {
        let model = [self.text(profile), self.number(6), self.number(8)];
        let model = self.list(&model);
        self.name("dx.shaderModel", &[model]);
    }

    /// Makes `main` an entry point, with one thread and these other properties.
    pub fn entry_point(&mut self, name: &str, properties: &[u64]) {
        let one = self.number(1);
        let threads = [self.number(4), self.list(&[one; 3])];
        let properties = self.list(&[&threads, properties].concat());
        let entry = [self.value(PROCEDURE, MAIN), self.text(name), 0, 0, properties];
        let entry = self.list(&entry);
        self.name("dx.entryPoints", &[entry]);
    }

    pub fn compute_shader(mut self, bodies: impl FnOnce(Body) -> Vec<Body>) -> Vec<u8> {
        self.profile("cs");
        self.entry_point("main", &[]);
        self.finish(bodies)
    }

    /// `bodies` gets an empty body, and gives one for each function.
    pub fn finish(self, bodies: impl FnOnce(Body) -> Vec<Body>) -> Vec<u8> {
        let block = |id, items| Item::Block { id, items };
        let bodies = bodies(Body { next_value: self.values(), blocks: 0, items: Vec::new() });
        let mut items = vec![record(1, [1]), block(17, self.types)];
        items.extend(self.globals);
        items.push(block(CONSTANTS, self.constants));
        items.push(block(METADATA, [self.nodes, self.named_nodes].concat()));
        items.push(block(SYMBOLS, self.symbols));
        for mut body in bodies {
            body.end_block(record(10, []));
            body.items.insert(0, record(1, [body.blocks]));
            items.push(block(12, body.items));
        }
        bitstream::write(&block(8, items))
    }
}

/// Its last block gets its `ret` by itself.
#[derive(Clone)]
pub struct Body {
    next_value: u64,
    /// How many have ended, which is the number of the current one.
    pub blocks: u64,
    pub items: Vec<Item>,
}

impl Body {
    pub fn relative(&self, value: u64) -> u64 {
        self.next_value - value
    }

    /// Adds an instruction that has a result.
    pub fn define(&mut self, instruction: Item) -> u64 {
        self.items.push(instruction);
        self.next_value += 1;
        self.next_value - 1
    }

    pub fn end_block(&mut self, terminator: Item) {
        self.items.push(terminator);
        self.blocks += 1;
    }

    pub fn branch(&mut self, condition: u64, taken: u64, otherwise: u64) {
        self.end_block(record(11, [taken, otherwise, self.relative(condition)]));
    }

    fn call_record(&self, function: u64, arguments: &[u64]) -> Item {
        let values = [&function].into_iter().chain(arguments).map(|&value| self.relative(value));
        record(34, [0, 0].into_iter().chain(values))
    }

    pub fn call(&mut self, function: u64, arguments: &[u64]) {
        self.items.push(self.call_record(function, arguments));
    }

    pub fn call_for_value(&mut self, function: u64, arguments: &[u64]) -> u64 {
        self.define(self.call_record(function, arguments))
    }

    pub fn extract(&mut self, aggregate: u64) -> u64 {
        self.define(record(26, [self.relative(aggregate), 0]))
    }

    /// A number that Ferry cannot know.
    pub fn load(&mut self) -> u64 {
        self.define(record(20, [self.relative(SHARED), I32, 3, 0]))
    }

    /// Makes a number matter.
    pub fn store(&mut self, value: u64) {
        self.items.push(record(44, [self.relative(SHARED), self.relative(value), 3, 0]));
    }

    pub fn condition(&mut self) -> u64 {
        let [a, b] = [self.load(), self.load()];
        self.define(record(28, [self.relative(a), self.relative(b), 32]))
    }

    pub fn divide(&mut self, a: u64, b: u64) -> u64 {
        self.define(record(2, [self.relative(a), self.relative(b), 3]))
    }
}
