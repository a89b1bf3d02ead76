//! Mesh and amplification shaders.

use super::built_ins::built_in_port;
use super::interface::Signature;
use super::ports::{Cell, Port};
use super::{Call, Emitter};
use crate::dxil::{DxOp, Primitive, SystemValue};
use crate::error::{Result, ensure};
use crate::spirv::{BuiltIn, Capability, Decoration, ExecutionMode, Spv, StorageClass, Ty, Val};
use crate::{Feature, Stage};

impl Emitter<'_> {
    pub fn mesh_modes(&mut self) {
        let feature = match self.shader.entry.stage {
            Stage::Amplification => Feature::TaskShader,
            Stage::Mesh => Feature::MeshShader,
            _ => return,
        };
        self.b.capability(Capability::MeshShadingEXT);
        self.b.require(feature);
        if self.shader.usage.derivatives {
            self.b.require(Feature::MeshAndTaskShaderDerivatives);
        }
        let Some(mesh) = self.shader.entry.mesh else { return };
        let topology = match mesh.output {
            Primitive::Line => ExecutionMode::OutputLinesEXT,
            _ => ExecutionMode::OutputTrianglesEXT,
        };
        self.b.mode(topology, &[]);
        self.b.mode(ExecutionMode::OutputVertices, &[mesh.max_vertices]);
        self.b.mode(ExecutionMode::OutputPrimitivesEXT, &[mesh.max_primitives]);
    }

    pub fn decorate_per_primitive(&mut self, port: Port) {
        self.b.capability(Capability::MeshShadingEXT);
        self.b.require(Feature::MeshShader);
        self.b.decorate(port.variable, Decoration::PerPrimitiveEXT, &[]);
    }

    /// Both APIs take the counts from the first thread.
    pub fn set_mesh_outputs(&mut self, call: Call) -> Result<Val> {
        let most =
            self.shader.entry.mesh.map_or([0; 2], |mesh| [mesh.max_vertices, mesh.max_primitives]);
        for (&count, most) in call.arguments.iter().zip(most) {
            let count = self.program.immediate(count);
            ensure!(count <= most, "a mesh shader sets {count} outputs, but declares {most}");
        }
        let counts = self.get_all::<2>(call.arguments).map(|count| count.id);
        self.b.statement(Spv::SetMeshOutputsEXT, &counts);
        Ok(Val::NONE)
    }

    pub fn emit_indices(&mut self, call: Call) -> Val {
        let Some(mesh) = self.shader.entry.mesh else { return Val::NONE };
        let built_in = match mesh.output {
            Primitive::Line => BuiltIn::PrimitiveLineIndicesEXT,
            _ => BuiltIn::PrimitiveTriangleIndicesEXT,
        };
        let port = built_in_port(built_in, StorageClass::Output);
        let port =
            self.declare_built_in(built_in, Port { vertices: Some(mesh.max_primitives), ..port });
        let indices = self.get_vector(&call.arguments[1..=port.form.columns() as usize]);
        let primitive = self.get(call.arguments[0]);
        let pointer = self.b.access(port.class, indices.ty, port.variable, &[primitive.id]);
        self.b.store(pointer, indices);
        Val::NONE
    }

    pub fn store_mesh_element(&mut self, call: Call) -> Result<Val> {
        let signature = match call.op {
            DxOp::StoreVertexOutput => Signature::Output,
            _ => Signature::PatchConstant,
        };
        let (element, port, cell) = self.locate(signature, call)?;
        let mut component = self.value_to_component(call.arguments[3], port.component);
        if self.shader.options.flip_y
            && (element.system_value, cell.column) == (SystemValue::Position, 1)
        {
            ensure!(component.ty == Ty::F32, "{:?} has the wrong type", element.semantic);
            component = self.b.unary(Spv::FNegate, Ty::F32, component);
        }
        let vertex = self.get_index(call.arguments[4]);
        let cell = Cell { vertex, ..cell };
        if component.ty == Ty::BOOL && self.program.constant(call.arguments[3]).is_none() {
            // Lavapipe aborts where a culling flag that is not constant is stored.
            let [no, yes] = [0, 1].map(|bits| self.b.constant(Ty::BOOL, bits));
            self.write_port(port, cell, no);
            let is_set = self.b.begin_if(component);
            self.write_port(port, cell, yes);
            self.b.end_if(is_set);
        } else {
            self.write_port(port, cell, component);
        }
        Ok(Val::NONE)
    }

    /// Loading has made the last argument the payload itself, and ended the block.
    pub fn dispatch_mesh(&mut self, call: Call) -> Result<Val> {
        let mut operands = self.get_all::<3>(call.arguments).map(|count| count.id).to_vec();
        operands.push(self.whole_variable(call.arguments[3])?);
        Ok(self.end_with(Spv::EmitMeshTasksEXT, operands))
    }
}
