//! DXIL 1.0 to 1.9: the number of each operation.

use crate::ir::DxOp;

macro_rules! opcodes {
    ($($opcode:literal $name:ident)*) => {
        #[inline]
        pub(super) fn operation_of(opcode: u64) -> Option<DxOp> {
            const OPERATIONS: [Option<DxOp>; 512] = {
                let mut operations = [None; 512];
                $(operations[$opcode] = Some(DxOp::$name);)*
                operations
            };
            *OPERATIONS.get(usize::try_from(opcode).ok()?)?
        }
    };
}

opcodes! {
    0 TempRegLoad 1 TempRegStore 2 MinPrecXRegLoad 3 MinPrecXRegStore 4 LoadInput 5 StoreOutput
    6 FAbs 7 Saturate 8 IsNaN 9 IsInf 10 IsFinite 11 IsNormal 12 Cos 13 Sin 14 Tan 15 Acos 16 Asin
    17 Atan 18 Hcos 19 Hsin 20 Htan 21 Exp 22 Frc 23 Log 24 Sqrt 25 Rsqrt 26 Round_ne 27 Round_ni
    28 Round_pi 29 Round_z 30 Bfrev 31 Countbits 32 FirstbitLo 33 FirstbitHi 34 FirstbitSHi 35 FMax
    36 FMin 37 IMax 38 IMin 39 UMax 40 UMin 41 IMul 42 UMul 43 UDiv 44 UAddc 45 USubb 46 FMad 47 Fma
    48 IMad 49 UMad 50 Msad 51 Ibfe 52 Ubfe 53 Bfi 54 Dot2 55 Dot3 56 Dot4 57 CreateHandle
    58 CBufferLoad 59 CBufferLoadLegacy 60 Sample 61 SampleBias 62 SampleLevel 63 SampleGrad
    64 SampleCmp 65 SampleCmpLevelZero 66 TextureLoad 67 TextureStore 68 BufferLoad 69 BufferStore
    70 BufferUpdateCounter 71 CheckAccessFullyMapped 72 GetDimensions 73 TextureGather
    74 TextureGatherCmp 75 Texture2DMSGetSamplePosition 76 RenderTargetGetSamplePosition
    77 RenderTargetGetSampleCount 78 AtomicBinOp 79 AtomicCompareExchange 80 Barrier 81 CalculateLOD
    82 Discard 83 DerivCoarseX 84 DerivCoarseY 85 DerivFineX 86 DerivFineY 87 EvalSnapped
    88 EvalSampleIndex 89 EvalCentroid 90 SampleIndex 91 Coverage 92 InnerCoverage 93 ThreadId
    94 GroupId 95 ThreadIdInGroup 96 FlattenedThreadIdInGroup 97 EmitStream 98 CutStream
    99 EmitThenCutStream 100 GSInstanceID 101 MakeDouble 102 SplitDouble 103 LoadOutputControlPoint
    104 LoadPatchConstant 105 DomainLocation 106 StorePatchConstant 107 OutputControlPointID
    108 PrimitiveID 109 CycleCounterLegacy 110 WaveIsFirstLane 111 WaveGetLaneIndex
    112 WaveGetLaneCount 113 WaveAnyTrue 114 WaveAllTrue 115 WaveActiveAllEqual 116 WaveActiveBallot
    117 WaveReadLaneAt 118 WaveReadLaneFirst 119 WaveActiveOp 120 WaveActiveBit 121 WavePrefixOp
    122 QuadReadLaneAt 123 QuadOp 124 BitcastI16toF16 125 BitcastF16toI16 126 BitcastI32toF32
    127 BitcastF32toI32 128 BitcastI64toF64 129 BitcastF64toI64 130 LegacyF32ToF16
    131 LegacyF16ToF32 132 LegacyDoubleToFloat 133 LegacyDoubleToSInt32 134 LegacyDoubleToUInt32
    135 WaveAllBitCount 136 WavePrefixBitCount 137 AttributeAtVertex 138 ViewID 139 RawBufferLoad
    140 RawBufferStore 141 InstanceID 142 InstanceIndex 143 HitKind 144 RayFlags
    145 DispatchRaysIndex 146 DispatchRaysDimensions 147 WorldRayOrigin 148 WorldRayDirection
    149 ObjectRayOrigin 150 ObjectRayDirection 151 ObjectToWorld 152 WorldToObject 153 RayTMin
    154 RayTCurrent 155 IgnoreHit 156 AcceptHitAndEndSearch 157 TraceRay 158 ReportHit
    159 CallShader 160 CreateHandleForLib 161 PrimitiveIndex 162 Dot2AddHalf 163 Dot4AddI8Packed
    164 Dot4AddU8Packed 165 WaveMatch 166 WaveMultiPrefixOp 167 WaveMultiPrefixBitCount
    168 SetMeshOutputCounts 169 EmitIndices 170 GetMeshPayload 171 StoreVertexOutput
    172 StorePrimitiveOutput 173 DispatchMesh 174 WriteSamplerFeedback 175 WriteSamplerFeedbackBias
    176 WriteSamplerFeedbackLevel 177 WriteSamplerFeedbackGrad 178 AllocateRayQuery
    179 RayQuery_TraceRayInline 180 RayQuery_Proceed 181 RayQuery_Abort
    182 RayQuery_CommitNonOpaqueTriangleHit 183 RayQuery_CommitProceduralPrimitiveHit
    184 RayQuery_CommittedStatus 185 RayQuery_CandidateType 186 RayQuery_CandidateObjectToWorld3x4
    187 RayQuery_CandidateWorldToObject3x4 188 RayQuery_CommittedObjectToWorld3x4
    189 RayQuery_CommittedWorldToObject3x4 190 RayQuery_CandidateProceduralPrimitiveNonOpaque
    191 RayQuery_CandidateTriangleFrontFace 192 RayQuery_CommittedTriangleFrontFace
    193 RayQuery_CandidateTriangleBarycentrics 194 RayQuery_CommittedTriangleBarycentrics
    195 RayQuery_RayFlags 196 RayQuery_WorldRayOrigin 197 RayQuery_WorldRayDirection
    198 RayQuery_RayTMin 199 RayQuery_CandidateTriangleRayT 200 RayQuery_CommittedRayT
    201 RayQuery_CandidateInstanceIndex 202 RayQuery_CandidateInstanceID
    203 RayQuery_CandidateGeometryIndex 204 RayQuery_CandidatePrimitiveIndex
    205 RayQuery_CandidateObjectRayOrigin 206 RayQuery_CandidateObjectRayDirection
    207 RayQuery_CommittedInstanceIndex 208 RayQuery_CommittedInstanceID
    209 RayQuery_CommittedGeometryIndex 210 RayQuery_CommittedPrimitiveIndex
    211 RayQuery_CommittedObjectRayOrigin 212 RayQuery_CommittedObjectRayDirection 213 GeometryIndex
    214 RayQuery_CandidateInstanceContributionToHitGroupIndex
    215 RayQuery_CommittedInstanceContributionToHitGroupIndex 216 AnnotateHandle
    217 CreateHandleFromBinding 218 CreateHandleFromHeap 219 Unpack4x8 220 Pack4x8 221 IsHelperLane
    222 QuadVote 223 TextureGatherRaw 224 SampleCmpLevel 225 TextureStoreSample
    238 AllocateNodeOutputRecords 239 GetNodeRecordPtr 240 IncrementOutputCount 241 OutputComplete
    242 GetInputRecordCount 243 FinishedCrossGroupSharing 244 BarrierByMemoryType
    245 BarrierByMemoryHandle 246 BarrierByNodeRecordHandle 247 CreateNodeOutputHandle
    248 IndexNodeHandle 249 AnnotateNodeHandle 250 CreateNodeInputRecordHandle
    251 AnnotateNodeRecordHandle 252 NodeOutputIsValid 253 GetRemainingRecursionLevels
    254 SampleCmpGrad 255 SampleCmpBias 256 StartVertexLocation 257 StartInstanceLocation
    258 AllocateRayQuery2 262 HitObject_TraceRay 263 HitObject_FromRayQuery
    264 HitObject_FromRayQueryWithAttrs 265 HitObject_MakeMiss 266 HitObject_MakeNop
    267 HitObject_Invoke 268 MaybeReorderThread 269 HitObject_IsMiss 270 HitObject_IsHit
    271 HitObject_IsNop 272 HitObject_RayFlags 273 HitObject_RayTMin 274 HitObject_RayTCurrent
    275 HitObject_WorldRayOrigin 276 HitObject_WorldRayDirection 277 HitObject_ObjectRayOrigin
    278 HitObject_ObjectRayDirection 279 HitObject_ObjectToWorld3x4 280 HitObject_WorldToObject3x4
    281 HitObject_GeometryIndex 282 HitObject_InstanceIndex 283 HitObject_InstanceID
    284 HitObject_PrimitiveIndex 285 HitObject_HitKind 286 HitObject_ShaderTableIndex
    287 HitObject_SetShaderTableIndex 288 HitObject_LoadLocalRootTableConstant
    289 HitObject_Attributes 303 RawBufferVectorLoad 304 RawBufferVectorStore 309 VectorReduceAnd
    310 VectorReduceOr 311 FDot
}
