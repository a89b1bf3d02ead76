//! The numbers within tokens, as `d3d12TokenizedProgramFormat.hpp` defines them.

use crate::shader::numbered;

/// The `count` bits of a token from bit `first` on.
pub(super) fn field(token: u32, first: u32, count: u32) -> u32 {
    token >> first & ((1 << count) - 1)
}

numbered! {
    /// What an operand names.
    pub(super) RegisterFile {
        Temp = 0,
        Input = 1,
        Output = 2,
        IndexableTemp = 3,
        Immediate32 = 4,
        Immediate64 = 5,
        Sampler = 6,
        Resource = 7,
        ConstantBuffer = 8,
        ImmediateConstantBuffer = 9,
        Label = 10,
        PrimitiveId = 11,
        Depth = 12,
        Null = 13,
        Rasterizer = 14,
        OutputCoverage = 15,
        Stream = 16,
        OutputControlPointId = 22,
        ForkInstanceId = 23,
        JoinInstanceId = 24,
        InputControlPoint = 25,
        OutputControlPoint = 26,
        PatchConstant = 27,
        DomainPoint = 28,
        Uav = 30,
        Groupshared = 31,
        ThreadId = 32,
        ThreadGroupId = 33,
        ThreadIdInGroup = 34,
        InputCoverage = 35,
        ThreadIdInGroupFlattened = 36,
        GsInstanceId = 37,
        DepthGreaterEqual = 38,
        DepthLessEqual = 39,
        CycleCounter = 40,
        StencilRef = 41,
        InnerCoverage = 42,
    }
}

numbered! {
    pub(super) ComponentCount {
        Zero = 0,
        One = 1,
        Four = 2,
    }
}

numbered! {
    pub(super) SelectionMode {
        Mask = 0,
        Swizzle = 1,
        SelectOne = 2,
    }
}

numbered! {
    pub(super) IndexRepresentation {
        Immediate32 = 0,
        Immediate64 = 1,
        Relative = 2,
        Immediate32PlusRelative = 3,
        Immediate64PlusRelative = 4,
    }
}

numbered! {
    pub(super) ExtendedOpcode {
        Empty = 0,
        SampleControls = 1,
        ResourceDimension = 2,
        ResourceReturnType = 3,
    }
}

numbered! {
    pub(super) ExtendedOperand {
        Empty = 0,
        Modifier = 1,
    }
}

numbered! {
    pub(super) CustomDataClass {
        Comment = 0,
        DebugInfo = 1,
        Opaque = 2,
        ImmediateConstantBuffer = 3,
        ShaderMessage = 4,
        ClipPlaneMappings = 5,
    }
}

numbered! {
    pub(super) ResourceDimension {
        Buffer = 1,
        Texture1D = 2,
        Texture2D = 3,
        Texture2DMS = 4,
        Texture3D = 5,
        TextureCube = 6,
        Texture1DArray = 7,
        Texture2DArray = 8,
        Texture2DMSArray = 9,
        TextureCubeArray = 10,
    }
}

numbered! {
    pub(super) ReturnType {
        Unorm = 1,
        Snorm = 2,
        Sint = 3,
        Uint = 4,
        Float = 5,
        Mixed = 6,
        Double = 7,
    }
}

numbered! {
    pub(super) ResinfoReturnType {
        Float = 0,
        ReciprocalFloat = 1,
        Uint = 2,
    }
}

numbered! {
    /// A signature's `D3D_NAME`.
    pub(super) SystemName {
        Undefined = 0,
        Position = 1,
        ClipDistance = 2,
        CullDistance = 3,
        RenderTargetArrayIndex = 4,
        ViewportArrayIndex = 5,
        VertexId = 6,
        PrimitiveId = 7,
        InstanceId = 8,
        IsFrontFace = 9,
        SampleIndex = 10,
        QuadEdgeFactor = 11,
        QuadInsideFactor = 12,
        TriangleEdgeFactor = 13,
        TriangleInsideFactor = 14,
        LineDetailFactor = 15,
        LineDensityFactor = 16,
        Target = 64,
        Depth = 65,
        Coverage = 66,
        DepthGreaterEqual = 67,
        DepthLessEqual = 68,
        StencilRef = 69,
        InnerCoverage = 70,
    }
}

numbered! {
    pub(super) RegisterComponentType {
        Unknown = 0,
        Uint = 1,
        Sint = 2,
        Float = 3,
    }
}

/// The flags of an opcode token. Each bit means something only to the opcodes named.
pub(super) mod flag {
    /// Of any token: another follows that extends it.
    pub const EXTENDED: u32 = 1 << 31;
    /// Of arithmetic.
    pub const SATURATE: u32 = 1 << 13;
    /// Of a conditional instruction.
    pub const TEST_NONZERO: u32 = 1 << 18;
    /// Of `sampleinfo`.
    pub const RETURNS_UINT: u32 = 1 << 11;
    /// Of `sync`.
    pub const SYNC_THREADS: u32 = 1 << 11;
    pub const SYNC_GROUPSHARED: u32 = 1 << 12;
    pub const SYNC_UAV_GROUP: u32 = 1 << 13;
    pub const SYNC_UAV_GLOBAL: u32 = 1 << 14;
    /// Of `dcl_globalFlags`.
    pub const REFACTORING_ALLOWED: u32 = 1 << 11;
    pub const EARLY_DEPTH_STENCIL: u32 = 1 << 13;
    /// Of a UAV's declaration.
    pub const GLOBALLY_COHERENT: u32 = 1 << 16;
    pub const RASTERIZER_ORDERED: u32 = 1 << 17;
}
