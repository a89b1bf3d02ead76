//! Direct3D's operations, by the names that DXIL gives them, and grouped by [`Family`].
//!
//! A row is: name, named operands, results, overloads, stages, class. Structs are spelt out as
//! their fields. Each type is a letter:
//!
//! | `b` | `c` | `w` | `i` | `l` | `h` | `f` | `d` | `r` | `p` | `o` | `x` |
//! |---|---|---|---|---|---|---|---|---|---|---|---|
//! | i1 | i8 | i16 | i32 | i64 | half | float | double | handle | pointer | the overload | any |
//!
//! A capital is an operand that must be constant, and `*` repeats the letter before it. The
//! overload `n` is an integer of any width.

use super::Family;
use super::description::{
    Arg, Class, Description, Positions, has_star, immediates, positions, stages,
};

macro_rules! operations {
    ($($family:ident {
        $($(#[$doc:meta])* $name:ident($($arg:ident $letters:literal),*) -> $results:literal,
          $overloads:literal, $stages:ident, $class:ident;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(non_camel_case_types, reason = "the names are DXIL's")]
        pub(crate) enum DxOp {
            $($($(#[$doc])* $name,)*)*
        }

        impl DxOp {
            #[cfg(test)]
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];
            pub const COUNT: usize = [$($(Self::$name,)*)*].len();

            #[inline]
            pub fn description(self) -> &'static Description {
                static TABLE: [Description; DxOp::COUNT] = [$($(Description {
                    operands: concat!($($letters),*).as_bytes(),
                    names: &[$((Arg::$arg, $letters.len() as u8)),*],
                    is_variadic: has_star(concat!($($letters),*).as_bytes()),
                    immediates: immediates(concat!($($letters),*).as_bytes()),
                    results: $results.as_bytes(),
                    overloads: $overloads.as_bytes(),
                    stages: stages::$stages,
                    class: Class::$class,
                    family: Family::$family,
                },)*)*];
                &TABLE[self as usize]
            }

            #[inline(always)]
            pub(super) fn positions(self) -> &'static Positions {
                static TABLE: [Positions; DxOp::COUNT] = [$($(positions(
                    &[$((Arg::$arg, $letters.len() as u8)),*],
                    has_star(concat!($($letters),*).as_bytes()),
                ),)*)*];
                &TABLE[self as usize]
            }
        }
    };
}

operations! {
    Float {
        FAbs(Source "o") -> "o", "hfd", ANY, Pure;
        Saturate(Source "o") -> "o", "hfd", ANY, Pure;
        IsNaN(Source "o") -> "b", "hf", ANY, Pure;
        IsInf(Source "o") -> "b", "hf", ANY, Pure;
        IsFinite(Source "o") -> "b", "hf", ANY, Pure;
        IsNormal(Source "o") -> "b", "hf", ANY, Pure;
        Cos(Source "o") -> "o", "hf", ANY, Pure;
        Sin(Source "o") -> "o", "hf", ANY, Pure;
        Tan(Source "o") -> "o", "hf", ANY, Pure;
        Acos(Source "o") -> "o", "hf", ANY, Pure;
        Asin(Source "o") -> "o", "hf", ANY, Pure;
        Atan(Source "o") -> "o", "hf", ANY, Pure;
        Hcos(Source "o") -> "o", "hf", ANY, Pure;
        Hsin(Source "o") -> "o", "hf", ANY, Pure;
        Htan(Source "o") -> "o", "hf", ANY, Pure;
        Exp(Source "o") -> "o", "hf", ANY, Pure;
        Frc(Source "o") -> "o", "hf", ANY, Pure;
        Log(Source "o") -> "o", "hf", ANY, Pure;
        Sqrt(Source "o") -> "o", "hf", ANY, Pure;
        Rsqrt(Source "o") -> "o", "hf", ANY, Pure;
        Round_ne(Source "o") -> "o", "hf", ANY, Pure;
        Round_ni(Source "o") -> "o", "hf", ANY, Pure;
        Round_pi(Source "o") -> "o", "hf", ANY, Pure;
        Round_z(Source "o") -> "o", "hf", ANY, Pure;
        FMax(Left "o", Right "o") -> "o", "hfd", ANY, Pure;
        FMin(Left "o", Right "o") -> "o", "hfd", ANY, Pure;
        FMad(Left "o", Right "o", Addend "o") -> "o", "hfd", ANY, Pure;
        Fma(Left "d", Right "d", Addend "d") -> "d", "", ANY, Pure;
        Dot2(Left "oo", Right "oo") -> "o", "hf", ANY, Pure;
        Dot3(Left "ooo", Right "ooo") -> "o", "hf", ANY, Pure;
        Dot4(Left "oooo", Right "oooo") -> "o", "hf", ANY, Pure;
        FDot(Values "o*") -> "o", "hf", ANY, Pure;
        Dot2AddHalf(Addend "f", Left "hh", Right "hh") -> "f", "", ANY, Pure;
    }
    Integer {
        IMax(Left "o", Right "o") -> "o", "wil", ANY, Pure;
        IMin(Left "o", Right "o") -> "o", "wil", ANY, Pure;
        UMax(Left "o", Right "o") -> "o", "wil", ANY, Pure;
        UMin(Left "o", Right "o") -> "o", "wil", ANY, Pure;
        IMul(Left "i", Right "i") -> "ii", "", ANY, Pure;
        UMul(Left "i", Right "i") -> "ii", "", ANY, Pure;
        UDiv(Left "i", Right "i") -> "ii", "", ANY, Pure;
        UAddc(Left "i", Right "i") -> "ib", "", ANY, Pure;
        USubb(Left "i", Right "i") -> "ib", "", ANY, Pure;
        IMad(Left "o", Right "o", Addend "o") -> "o", "wil", ANY, Pure;
        UMad(Left "o", Right "o", Addend "o") -> "o", "wil", ANY, Pure;
        VectorReduceAnd(Values "o*") -> "o", "bcwil", ANY, Pure;
        VectorReduceOr(Values "o*") -> "o", "bcwil", ANY, Pure;
        /// Division by zero gives all ones.
        DivideUnsigned(Left "o", Right "o") -> "o", "n", ANY, Pure;
        DivideSigned(Left "o", Right "o") -> "o", "n", ANY, Pure;
        RemainderUnsigned(Left "o", Right "o") -> "o", "n", ANY, Pure;
        RemainderSigned(Left "o", Right "o") -> "o", "n", ANY, Pure;
    }
    Bits {
        Bfrev(Source "o") -> "o", "wil", ANY, Pure;
        Countbits(Source "o") -> "i", "wil", ANY, Pure;
        FirstbitLo(Source "o") -> "i", "wil", ANY, Pure;
        FirstbitHi(Source "o") -> "i", "wil", ANY, Pure;
        FirstbitSHi(Source "o") -> "i", "wil", ANY, Pure;
        Msad(Reference "i", Source "i", Addend "i") -> "i", "", ANY, Pure;
        Ibfe(Width "i", Offset "i", Source "i") -> "i", "", ANY, Pure;
        Ubfe(Width "i", Offset "i", Source "i") -> "i", "", ANY, Pure;
        Bfi(Width "i", Offset "i", Source "i", Base "i") -> "i", "", ANY, Pure;
        Dot4AddI8Packed(Addend "i", Left "i", Right "i") -> "i", "", ANY, Pure;
        Dot4AddU8Packed(Addend "i", Left "i", Right "i") -> "i", "", ANY, Pure;
        Unpack4x8(Mode "C", Source "i") -> "oooo", "iw", ANY, Pure;
        Pack4x8(Mode "C", Values "oooo") -> "i", "iw", ANY, Pure;
    }
    Conversion {
        MakeDouble(Values "ii") -> "d", "", ANY, Pure;
        SplitDouble(Source "d") -> "ii", "", ANY, Pure;
        BitcastI16toF16(Source "w") -> "h", "", ANY, Pure;
        BitcastF16toI16(Source "h") -> "w", "", ANY, Pure;
        BitcastI32toF32(Source "i") -> "f", "", ANY, Pure;
        BitcastF32toI32(Source "f") -> "i", "", ANY, Pure;
        BitcastI64toF64(Source "l") -> "d", "", ANY, Pure;
        BitcastF64toI64(Source "d") -> "l", "", ANY, Pure;
        LegacyF32ToF16(Source "f") -> "i", "", ANY, Pure;
        /// Two of those, the first in the low bits.
        PackHalves(Values "ff") -> "i", "", ANY, Pure;
        LegacyF16ToF32(Source "i") -> "f", "", ANY, Pure;
        LegacyDoubleToFloat(Source "d") -> "f", "", ANY, Pure;
        LegacyDoubleToSInt32(Source "d") -> "i", "", ANY, Pure;
        LegacyDoubleToUInt32(Source "d") -> "i", "", ANY, Pure;
        /// Out of range saturates, and NaN gives 0.
        FloatToUnsigned(Source "o") -> "x", "hfd", ANY, Pure;
        FloatToSigned(Source "o") -> "x", "hfd", ANY, Pure;
        /// Precision that is lost stays lost.
        FloatToFloat(Source "o") -> "x", "hfd", ANY, Pure;
    }
    ConstantBuffer {
        CBufferLoad(Handle "r", Offset "i", Alignment "I") -> "o", "hfdcwil", ANY, Pure;
        CBufferLoadLegacy(Handle "r", Row "i") -> "o*", "hfdwil", ANY, Pure;
    }
    Buffer {
        RawBufferLoad(Handle "r", Coordinates "ii", Mask "C", Alignment "I") -> "ooooi", "hfwidl", ANY, Pure;
        RawBufferStore(Handle "r", Coordinates "ii", Values "oooo", Mask "C", Alignment "I") -> "", "hfwidl", ANY, Effect;
        RawBufferVectorLoad(Handle "r", Coordinates "ii", Alignment "I") -> "o*i", "hfwidl", ANY, Pure;
        RawBufferVectorStore(Handle "r", Coordinates "ii", Values "o*", Alignment "I") -> "", "hfwidl", ANY, Effect;
        BufferUpdateCounter(Handle "r", Direction "C") -> "i", "", ANY, Effect;
    }
    View {
        BufferLoad(Handle "r", Coordinates "ii") -> "ooooi", "hfwi", ANY, Pure;
        BufferStore(Handle "r", Coordinates "ii", Values "oooo", Mask "C") -> "", "hfwi", ANY, Effect;
        GetDimensions(Handle "r", Level "i") -> "iiii", "", ANY, Pure;
        AtomicBinOp(Handle "r", Operation "I", Coordinates "iii", Source "o") -> "o", "li", ANY, Effect;
        AtomicCompareExchange(Handle "r", Coordinates "iii", Comparand "o", Source "o") -> "o", "li", ANY, Effect;
    }
    Texture {
        Sample(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Clamp "f") -> "ooooi", "hfwi", QUADS, Derivative;
        SampleBias(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Bias "f", Clamp "f") -> "ooooi", "hfwi", QUADS, Derivative;
        SampleLevel(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Level "f") -> "ooooi", "hfwi", ANY, Pure;
        SampleGrad(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", GradientX "fff", GradientY "fff", Clamp "f") -> "ooooi", "hfwi", ANY, Pure;
        SampleCmp(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Reference "f", Clamp "f") -> "ooooi", "hf", QUADS, Derivative;
        SampleCmpLevelZero(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Reference "f") -> "ooooi", "hf", ANY, Pure;
        SampleCmpLevel(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Reference "f", Level "f") -> "ooooi", "hf", ANY, Pure;
        SampleCmpGrad(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Reference "f", GradientX "fff", GradientY "fff", Clamp "f") -> "ooooi", "hf", ANY, Pure;
        SampleCmpBias(Handle "r", Sampler "r", Coordinates "ffff", Offsets "iii", Reference "f", Bias "f", Clamp "f") -> "ooooi", "hf", QUADS, Derivative;
        TextureGather(Handle "r", Sampler "r", Coordinates "ffff", Offsets "ii", Channel "I") -> "ooooi", "hfwi", ANY, Pure;
        TextureGatherCmp(Handle "r", Sampler "r", Coordinates "ffff", Offsets "ii", Channel "I", Reference "f") -> "ooooi", "hfwi", ANY, Pure;
        TextureGatherRaw(Handle "r", Sampler "r", Coordinates "ffff", Offsets "ii") -> "ooooi", "wil", ANY, Pure;
        CalculateLOD(Handle "r", Sampler "r", Coordinates "fff", IsClamped "b") -> "f", "", QUADS, Derivative;
        TextureLoad(Handle "r", Level "i", Coordinates "iii", Offsets "iii") -> "ooooi", "hfwi", ANY, Pure;
        TextureStore(Handle "r", Coordinates "iii", Values "oooo", Mask "C") -> "", "hfwi", ANY, Effect;
        TextureStoreSample(Handle "r", Coordinates "iii", Values "oooo", Mask "C", Sample "i") -> "", "hfwi", ANY, Effect;
        Texture2DMSGetSamplePosition(Handle "r", Sample "i") -> "ff", "", ANY, Pure;
        CheckAccessFullyMapped(Source "i") -> "b", "", ANY, Pure;
    }
    Feedback {
        WriteSamplerFeedback(Map "r", Handle "r", Sampler "r", Coordinates "ffff", Clamp "f") -> "", "", PIXEL, Derivative;
        WriteSamplerFeedbackBias(Map "r", Handle "r", Sampler "r", Coordinates "ffff", Bias "f", Clamp "f") -> "", "", PIXEL, Derivative;
        WriteSamplerFeedbackLevel(Map "r", Handle "r", Sampler "r", Coordinates "ffff", Level "f") -> "", "", ANY, Effect;
        WriteSamplerFeedbackGrad(Map "r", Handle "r", Sampler "r", Coordinates "ffff", GradientX "fff", GradientY "fff", Clamp "f") -> "", "", ANY, Effect;
    }
    Barrier {
        Barrier(Mode "I") -> "", "", ANY, Barrier;
        BarrierByMemoryType(Memory "I", Mode "I") -> "", "", ANY, Barrier;
        BarrierByMemoryHandle(Handle "r", Mode "I") -> "", "", ANY, Barrier;
        BarrierByNodeRecordHandle(Records "p", Mode "I") -> "", "", NODE, Barrier;
        /// Waits until every control point of the patch has been written.
        PatchBarrier() -> "", "", HULL, Barrier;
        /// Orders groupshared memory among the active lanes of a wave.
        WaveBarrier() -> "", "", GROUPS, Barrier;
    }
    Io {
        LoadInput(Element "I", Row "i", Column "C", Vertex "i") -> "o", "hfwi", ANY, Pure;
        LoadOutputControlPoint(Element "I", Row "i", Column "C", Vertex "i") -> "o", "hfwi", TESSELLATION, Pure;
        AttributeAtVertex(Element "I", Row "i", Column "C", Vertex "c") -> "o", "hfiw", PIXEL, Pure;
        LoadPatchConstant(Element "I", Row "i", Column "C") -> "o", "hfwi", TESSELLATION, Pure;
        EvalCentroid(Element "I", Row "i", Column "C") -> "o", "hf", PIXEL, Pure;
        StoreOutput(Element "I", Row "i", Column "C", Source "o") -> "", "hfwi", ANY, Effect;
        StorePatchConstant(Element "I", Row "i", Column "C", Source "o") -> "", "hfwi", HULL, Effect;
        StoreVertexOutput(Element "I", Row "i", Column "C", Source "o", Vertex "i") -> "", "hfwi", MESH, Effect;
        StorePrimitiveOutput(Element "I", Row "i", Column "C", Source "o", Vertex "i") -> "", "hfwi", MESH, Effect;
        EvalSnapped(Element "I", Row "i", Column "C", Offsets "ii") -> "o", "hf", PIXEL, Pure;
        EvalSampleIndex(Element "I", Row "i", Column "C", Sample "i") -> "o", "hf", PIXEL, Pure;
        EmitStream(Stream "C") -> "", "", GEOMETRY, Effect;
        CutStream(Stream "C") -> "", "", GEOMETRY, Effect;
        EmitThenCutStream(Stream "C") -> "", "", GEOMETRY, Effect;
        DomainLocation(Axis "C") -> "f", "", DOMAIN, Pure;
        GSInstanceID() -> "i", "", GEOMETRY, Pure;
        OutputControlPointID() -> "i", "", HULL, Pure;
        PrimitiveID() -> "i", "", PRIMITIVES, Pure;
        ViewID() -> "i", "", RASTER, Pure;
        StartVertexLocation() -> "i", "", VERTEX, Pure;
        StartInstanceLocation() -> "i", "", VERTEX, Pure;
    }
    Pixel {
        RenderTargetGetSamplePosition(Sample "i") -> "ff", "", PIXEL, Pure;
        RenderTargetGetSampleCount() -> "i", "", PIXEL, Pure;
        SampleIndex() -> "i", "", PIXEL, Pure;
        Coverage() -> "i", "", PIXEL, Pure;
        InnerCoverage() -> "i", "", PIXEL, Pure;
        IsHelperLane() -> "b", "", ANY, Pure;
        Discard(Condition "b") -> "", "", PIXEL, Effect;
    }
    Hull {
        /// All that follows runs once for the patch, after every control point has been written.
        PatchConstantPhase() -> "", "", HULL, Barrier;
    }
    Thread {
        ThreadId(Axis "I") -> "i", "", GROUPS, Pure;
        GroupId(Axis "I") -> "i", "", GROUPS, Pure;
        ThreadIdInGroup(Axis "I") -> "i", "", GROUPS, Pure;
        FlattenedThreadIdInGroup() -> "i", "", GROUPS, Pure;
        CycleCounterLegacy() -> "ii", "", ANY, Effect;
    }
    Wave {
        WaveIsFirstLane() -> "b", "", ANY, Wave;
        WaveGetLaneIndex() -> "i", "", ANY, Wave;
        WaveGetLaneCount() -> "i", "", ANY, Wave;
        WaveAnyTrue(Condition "b") -> "b", "", ANY, Wave;
        WaveAllTrue(Condition "b") -> "b", "", ANY, Wave;
        WaveActiveBallot(Condition "b") -> "iiii", "", ANY, Wave;
        WaveAllBitCount(Condition "b") -> "i", "", ANY, Wave;
        WavePrefixBitCount(Condition "b") -> "i", "", ANY, Wave;
        WaveActiveAllEqual(Source "o") -> "b", "hfdbcwil", ANY, Wave;
        WaveReadLaneFirst(Source "o") -> "o", "hfdbcwil", ANY, Wave;
        WaveReadLaneAt(Source "o", Lane "i") -> "o", "hfdbcwil", ANY, Wave;
        WaveActiveOp(Source "o", Operation "C", IsUnsigned "C") -> "o", "hfdbcwil", ANY, Wave;
        WavePrefixOp(Source "o", Operation "C", IsUnsigned "C") -> "o", "hfdcwil", ANY, Wave;
        WaveActiveBit(Source "o", Operation "C") -> "o", "cwil", ANY, Wave;
        WaveMatch(Values "o*") -> "iiii", "hfdcwil", ANY, Wave;
        WaveMultiPrefixOp(Source "o", Mask "iiii", Operation "C", IsUnsigned "C") -> "o", "hfdcwil", ANY, Wave;
        WaveMultiPrefixBitCount(Condition "b", Mask "iiii") -> "i", "", ANY, Wave;
    }
    Quad {
        DerivCoarseX(Source "o") -> "o", "hf", QUADS, Derivative;
        DerivCoarseY(Source "o") -> "o", "hf", QUADS, Derivative;
        DerivFineX(Source "o") -> "o", "hf", QUADS, Derivative;
        DerivFineY(Source "o") -> "o", "hf", QUADS, Derivative;
        QuadReadLaneAt(Source "o", Lane "i") -> "o", "hfdbcwil", QUADS, Quad;
        QuadOp(Source "o", Direction "C") -> "o", "hfdcwil", QUADS, Quad;
        QuadVote(Condition "b", NeedsAll "C") -> "b", "", QUADS, Quad;
    }
    Mesh {
        SetMeshOutputCounts(Counts "ii") -> "", "", MESH, Barrier;
        EmitIndices(Primitive "i", Values "iii") -> "", "", MESH, Effect;
        DispatchMesh(Counts "iii", Payload "p") -> "", "", AMPLIFICATION, Barrier;
    }
    Node {
        CreateNodeOutputHandle(Index "I") -> "p", "", NODE, Pure;
        CreateNodeInputRecordHandle(Index "I") -> "p", "", NODE, Pure;
        IndexNodeHandle(Output "p", Index "i") -> "p", "", NODE, Pure;
        NodeOutputIsValid(Output "p") -> "b", "", NODE, Pure;
        AllocateNodeOutputRecords(Output "p", Count "i", IsPerThread "B") -> "p", "", NODE, Barrier;
        IncrementOutputCount(Output "p", Count "i", IsPerThread "B") -> "", "", NODE, Effect;
        OutputComplete(Records "p") -> "", "", NODE, Effect;
        GetInputRecordCount(Records "p") -> "i", "", NODE, Pure;
        FinishedCrossGroupSharing(Records "p") -> "b", "", NODE, Barrier;
        GetRemainingRecursionLevels() -> "i", "", NODE, Pure;
    }
    Ray {
        InstanceID() -> "i", "", HITS, Pure;
        InstanceIndex() -> "i", "", HITS, Pure;
        PrimitiveIndex() -> "i", "", HITS, Pure;
        GeometryIndex() -> "i", "", HITS, Pure;
        HitKind() -> "i", "", HITS, Pure;
        RayFlags() -> "i", "", TRACED, Pure;
        RayTMin() -> "f", "", TRACED, Pure;
        RayTCurrent() -> "f", "", TRACED, Pure;
        IgnoreHit() -> "", "", ANY_HIT, Effect;
        AcceptHitAndEndSearch() -> "", "", ANY_HIT, Effect;
        DispatchRaysIndex(Axis "C") -> "i", "", RAYS, Pure;
        DispatchRaysDimensions(Axis "C") -> "i", "", RAYS, Pure;
        WorldRayOrigin(Axis "C") -> "f", "", TRACED, Pure;
        WorldRayDirection(Axis "C") -> "f", "", TRACED, Pure;
        ObjectRayOrigin(Axis "C") -> "f", "", HITS, Pure;
        ObjectRayDirection(Axis "C") -> "f", "", HITS, Pure;
        ObjectToWorld(Row "i", Column "C") -> "f", "", HITS, Pure;
        WorldToObject(Row "i", Column "C") -> "f", "", HITS, Pure;
        TraceRay(Handle "r", RayFlags "i", Mask "i", HitOffset "i", HitStride "i", MissIndex "i", Ray "ffffffff", Payload "p") -> "", "", TRACERS, Effect;
        ReportHit(Distance "f", Kind "i", Payload "p") -> "b", "", INTERSECTION, Effect;
        CallShader(Index "i", Payload "p") -> "", "", CALLERS, Effect;
    }
    RayQuery {
        /// A SPIR-V pointer to the query.
        RayQuery_Object(Query "i") -> "x", "", ANY, Pure;
        RayQuery_TraceRayInline(Query "i", Handle "r", RayFlags "i", Mask "i", Ray "ffffffff") -> "", "", ANY, Effect;
        RayQuery_CommitProceduralPrimitiveHit(Query "i", Distance "f") -> "", "", ANY, Effect;
        RayQuery_CandidateObjectToWorld3x4(Query "i", Row "i", Column "C") -> "f", "", ANY, Pure;
        RayQuery_CandidateWorldToObject3x4(Query "i", Row "i", Column "C") -> "f", "", ANY, Pure;
        RayQuery_CommittedObjectToWorld3x4(Query "i", Row "i", Column "C") -> "f", "", ANY, Pure;
        RayQuery_CommittedWorldToObject3x4(Query "i", Row "i", Column "C") -> "f", "", ANY, Pure;
        RayQuery_CandidateTriangleBarycentrics(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_CommittedTriangleBarycentrics(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_WorldRayOrigin(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_WorldRayDirection(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_CandidateObjectRayOrigin(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_CandidateObjectRayDirection(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_CommittedObjectRayOrigin(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_CommittedObjectRayDirection(Query "i", Axis "C") -> "f", "", ANY, Pure;
        RayQuery_Proceed(Query "i") -> "b", "", ANY, Effect;
        RayQuery_Abort(Query "i") -> "", "", ANY, Effect;
        RayQuery_CommitNonOpaqueTriangleHit(Query "i") -> "", "", ANY, Effect;
        RayQuery_CommittedStatus(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CandidateType(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CandidateProceduralPrimitiveNonOpaque(Query "i") -> "b", "", ANY, Pure;
        RayQuery_CandidateTriangleFrontFace(Query "i") -> "b", "", ANY, Pure;
        RayQuery_CommittedTriangleFrontFace(Query "i") -> "b", "", ANY, Pure;
        RayQuery_RayFlags(Query "i") -> "i", "", ANY, Pure;
        RayQuery_RayTMin(Query "i") -> "f", "", ANY, Pure;
        RayQuery_CandidateTriangleRayT(Query "i") -> "f", "", ANY, Pure;
        RayQuery_CommittedRayT(Query "i") -> "f", "", ANY, Pure;
        RayQuery_CandidateInstanceIndex(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CandidateInstanceID(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CandidateGeometryIndex(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CandidatePrimitiveIndex(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CommittedInstanceIndex(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CommittedInstanceID(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CommittedGeometryIndex(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CommittedPrimitiveIndex(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CandidateInstanceContributionToHitGroupIndex(Query "i") -> "i", "", ANY, Pure;
        RayQuery_CommittedInstanceContributionToHitGroupIndex(Query "i") -> "i", "", ANY, Pure;
    }
    HitObject {
        HitObject_TraceRay(Handle "r", RayFlags "i", Mask "i", HitOffset "i", HitStride "i", MissIndex "i", Ray "ffffffff", Payload "p") -> "p", "", TRACERS, Effect;
        HitObject_FromRayQuery(Query "i") -> "p", "", TRACERS, Pure;
        /// `HitObject_FromRayQueryWithAttrs`, with the attributes as words.
        HitObject_FromRayQueryWithWords(Query "i", Kind "i", Values "i*") -> "p", "", TRACERS, Pure;
        HitObject_MakeMiss(RayFlags "i", MissIndex "i", Ray "ffffffff") -> "p", "", TRACERS, Pure;
        HitObject_MakeNop() -> "p", "", TRACERS, Pure;
        HitObject_Invoke(Object "p", Payload "p") -> "", "", TRACERS, Effect;
        /// `HitObject_Attributes`, which gives them as words.
        HitObject_AttributeWords(Object "p") -> "i*", "", TRACERS, Pure;
        MaybeReorderThread(Object "p", Hint "i", HintBits "i") -> "", "", RAY_GENERATION, Effect;
        HitObject_WorldRayOrigin(Object "p", Axis "I") -> "f", "", TRACERS, Pure;
        HitObject_WorldRayDirection(Object "p", Axis "I") -> "f", "", TRACERS, Pure;
        HitObject_ObjectRayOrigin(Object "p", Axis "I") -> "f", "", TRACERS, Pure;
        HitObject_ObjectRayDirection(Object "p", Axis "I") -> "f", "", TRACERS, Pure;
        HitObject_ObjectToWorld3x4(Object "p", Row "I", Column "I") -> "f", "", TRACERS, Pure;
        HitObject_WorldToObject3x4(Object "p", Row "I", Column "I") -> "f", "", TRACERS, Pure;
        HitObject_SetShaderTableIndex(Object "p", Index "i") -> "p", "", TRACERS, Pure;
        HitObject_LoadLocalRootTableConstant(Object "p", Offset "i") -> "i", "", TRACERS, Pure;
        HitObject_IsMiss(Object "p") -> "b", "", TRACERS, Pure;
        HitObject_IsHit(Object "p") -> "b", "", TRACERS, Pure;
        HitObject_IsNop(Object "p") -> "b", "", TRACERS, Pure;
        HitObject_RayFlags(Object "p") -> "i", "", TRACERS, Pure;
        HitObject_RayTMin(Object "p") -> "f", "", TRACERS, Pure;
        HitObject_RayTCurrent(Object "p") -> "f", "", TRACERS, Pure;
        HitObject_GeometryIndex(Object "p") -> "i", "", TRACERS, Pure;
        HitObject_InstanceIndex(Object "p") -> "i", "", TRACERS, Pure;
        HitObject_InstanceID(Object "p") -> "i", "", TRACERS, Pure;
        HitObject_PrimitiveIndex(Object "p") -> "i", "", TRACERS, Pure;
        HitObject_HitKind(Object "p") -> "i", "", TRACERS, Pure;
        HitObject_ShaderTableIndex(Object "p") -> "i", "", TRACERS, Pure;
        /// NVAPI's. The coordinates are the instance, the geometry and the primitive.
        HitObject_MakeHit(Handle "r", Coordinates "iii", Kind "i", HitOffset "i", HitStride "i", Ray "ffffffff", Values "i*") -> "p", "", TRACERS, Pure;
        HitObject_MakeHitWithIndex(Handle "r", Coordinates "iii", Kind "i", Index "i", Ray "ffffffff", Values "i*") -> "p", "", TRACERS, Pure;
        HitObject_ClusterID(Object "p") -> "i", "", TRACERS, Pure;
    }
    Matrix {
        /// Of a raw buffer. The stride counts words, and the mode is SPIR-V's layout.
        MatrixLoad(Handle "r", Coordinates "ii", Stride "i", Mode "I") -> "x", "", GROUPS, Wave;
        MatrixStore(Handle "r", Coordinates "ii", Stride "i", Mode "I", Source "x") -> "", "", GROUPS, Barrier;
        /// The same for a groupshared variable of words.
        SharedMatrixLoad(Base "p", Offset "i", Stride "i", Mode "I") -> "x", "", GROUPS, Wave;
        SharedMatrixStore(Base "p", Offset "i", Stride "i", Mode "I", Source "x") -> "", "", GROUPS, Barrier;
    }
    Binding {
        /// A SPIR-V pointer to the resource's block, image or sampler, as the result's type views it.
        Descriptor(Handle "r", Access "I") -> "x", "", ANY, Pure;
        /// The same for its counter.
        CounterDescriptor(Handle "r", Access "I") -> "x", "", ANY, Pure;
        /// The same for a block at an address of two words. Only a counter is written so.
        BlockAt(Address "x", Access "I") -> "x", "", ANY, Pure;
        /// The two words that a table beside the heap holds for the resource.
        HeapEntry(Handle "r", Table "I") -> "x", "", ANY, Pure;
        /// The descriptor's index in its array or its heap, before any bounds check.
        DescriptorIndex(Handle "r") -> "i", "", ANY, Pure;
        /// How many descriptors a host's heap has, of which the handle is one.
        HeapSize(Handle "r") -> "i", "", ANY, Pure;
        /// The two words of a root descriptor.
        RootAddress(Handle "r") -> "x", "", ANY, Pure;
        /// A SPIR-V acceleration structure.
        Scene(Handle "r") -> "x", "", ANY, Pure;
        /// A word of a constant buffer that root constants stand for, or zero past their end.
        RootConstant(Handle "r", Row "i", Column "i") -> "i", "", ANY, Pure;
    }
    FrontEnd {
        AnnotateHandle(Handle "r", Values "II") -> "r", "", ANY, Pure;
        TempRegLoad(Index "I") -> "o", "hfwi", ANY, Pure;
        TempRegStore(Index "I", Source "o") -> "", "hfwi", ANY, Effect;
        MinPrecXRegLoad(Base "p", Row "i", Column "c") -> "o", "hw", ANY, Pure;
        MinPrecXRegStore(Base "p", Row "i", Column "c", Source "o") -> "", "hw", ANY, Effect;
        CreateHandle(Kind "C", Base "I", Index "i", IsNonUniform "B") -> "r", "", ANY, Pure;
        CreateHandleFromBinding(Values "III", Kind "C", Index "i", IsNonUniform "B") -> "r", "", ANY, Pure;
        CreateHandleFromHeap(Index "i", Kind "B", IsNonUniform "B") -> "r", "", ANY, Pure;
        CreateHandleForLib(Handle "r") -> "r", "", ANY, Pure;
        GetMeshPayload() -> "p", "", MESH, Pure;
        AllocateRayQuery(RayFlags "I") -> "i", "", ANY, Effect;
        AllocateRayQuery2(RayFlags "I", Mode "I") -> "i", "", ANY, Effect;
        HitObject_FromRayQueryWithAttrs(Query "i", Kind "i", Payload "p") -> "p", "", TRACERS, Pure;
        HitObject_Attributes(Object "p", Payload "p") -> "", "", TRACERS, Pure;
        GetNodeRecordPtr(Records "p", Index "i") -> "p", "", NODE, Pure;
        AnnotateNodeHandle(Output "p", Values "II") -> "p", "", NODE, Pure;
        AnnotateNodeRecordHandle(Records "p", Values "II") -> "p", "", NODE, Pure;
    }
}
