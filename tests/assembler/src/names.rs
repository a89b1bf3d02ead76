//! The words of the assembly language. The assembler has its own, so that Ferry's are put to the test.

/// In the order of their opcodes. A dash is a reserved one.
const MNEMONICS: &str = "\
    add and break breakc call callc case continue continuec cut default deriv_rtx deriv_rty \
    discard div dp2 dp3 dp4 else emit emit_then_cut endif endloop endswitch eq exp frc ftoi ftou \
    ge iadd if ieq ige ilt imad imax imin imul ine ineg ishl ishr itof label ld ld2dms log loop \
    lt mad min max dcl_immediateConstantBuffer mov movc mul ne nop not or resinfo ret retc \
    round_ne round_ni round_pi round_z rsq sample sample_c sample_c_lz sample_l sample_d \
    sample_b sqrt switch sincos udiv ult uge umul umad umax umin ushr utof xor dcl_resource \
    dcl_constantBuffer dcl_sampler dcl_indexRange dcl_outputTopology dcl_inputPrimitive \
    dcl_maxOutputVertexCount dcl_input dcl_input_sgv dcl_input_siv dcl_input_ps dcl_input_ps_sgv \
    dcl_input_ps_siv dcl_output dcl_output_sgv dcl_output_siv dcl_temps dcl_indexableTemp \
    dcl_globalFlags - lod gather4 samplepos sampleinfo - hs_decls hs_control_point_phase \
    hs_fork_phase hs_join_phase emit_stream cut_stream emit_then_cut_stream fcall bufinfo \
    deriv_rtx_coarse deriv_rtx_fine deriv_rty_coarse deriv_rty_fine gather4_c gather4_po \
    gather4_po_c rcp f32tof16 f16tof32 uaddc usubb countbits firstbit_hi firstbit_lo \
    firstbit_shi ubfe ibfe bfi bfrev swapc dcl_stream dcl_function_body dcl_function_table \
    dcl_interface dcl_input_control_point_count dcl_output_control_point_count \
    dcl_tessellator_domain dcl_tessellator_partitioning dcl_tessellator_output_primitive \
    dcl_hs_max_tessfactor dcl_hs_fork_phase_instance_count dcl_hs_join_phase_instance_count \
    dcl_thread_group dcl_uav_typed dcl_uav_raw dcl_uav_structured dcl_tgsm_raw \
    dcl_tgsm_structured dcl_resource_raw dcl_resource_structured ld_uav_typed store_uav_typed \
    ld_raw store_raw ld_structured store_structured atomic_and atomic_or atomic_xor \
    atomic_cmp_store atomic_iadd atomic_imax atomic_imin atomic_umax atomic_umin \
    imm_atomic_alloc imm_atomic_consume imm_atomic_iadd imm_atomic_and imm_atomic_or \
    imm_atomic_xor imm_atomic_exch imm_atomic_cmp_exch imm_atomic_imax imm_atomic_imin \
    imm_atomic_umax imm_atomic_umin sync dadd dmax dmin dmul deq dge dlt dne dmov dmovc dtof \
    ftod eval_snapped eval_sample_index eval_centroid dcl_gsInstances abort debug_break - ddiv \
    dfma drcp msad dtoi dtou itod utod - gather4_s gather4_c_s gather4_po_s gather4_po_c_s ld_s \
    ld2dms_s ld_uav_typed_s ld_raw_s ld_structured_s sample_l_s sample_c_lz_s sample_cl_s \
    sample_b_cl_s sample_d_cl_s sample_c_cl_s check_access_fully_mapped -";

/// In the order of their operand types.
const REGISTERS: &str = "\
    r v o x - - s t cb icb label vPrim oDepth null rasterizer oMask m - - - - - \
    vOutputControlPointID vForkInstanceID vJoinInstanceID vicp vocp vpc vDomain - u g vThreadID \
    vThreadGroupID vThreadIDInGroup vCoverage vThreadIDInGroupFlattened vGSInstanceID oDepthGE \
    oDepthLE vCycleCounter oStencilRef vInnerCoverage";

/// Choices of an opcode token, each list numbered from 1.
const CHOICES: &[&str] = &[
    "buffer texture1d texture2d texture2dms texture3d texturecube texture1darray texture2darray \
     texture2dmsarray texturecubearray",
    "constant linear centroid noperspective noperspectiveCentroid sample noperspectiveSample",
    "point line triangle - - lineadj triangleadj",
    "pointlist - linestrip - trianglestrip",
    "isoline tri quad",
    "integer pow2 fractionalOdd fractionalEven",
    "outputPoint outputLine outputTriangleCw outputTriangleCcw",
    "rcpFloat",
];

/// From 1. A signature's `D3D_NAME` is one for all factors of a kind.
const SYSTEM_VALUES: &str = "\
    position clipDistance cullDistance renderTargetArrayIndex viewportArrayIndex vertexID \
    primitiveID instanceID isFrontFace sampleIndex quadEdge quadInside triEdge triInside \
    lineDetail lineDensity";

fn position(list: &str, word: &str) -> Option<u32> {
    list.split_whitespace().position(|it| it == word && it != "-").map(|at| at as u32)
}

pub fn opcode(mnemonic: &str) -> Option<u32> {
    position(MNEMONICS, mnemonic)
}

pub fn register(name: &str) -> Option<u32> {
    position(REGISTERS, name)
}

pub fn program_type(stage: &str) -> Option<u32> {
    position("ps vs gs hs ds cs", stage)
}

pub fn system_value(name: &str) -> Option<u32> {
    position(SYSTEM_VALUES, name).map(|at| at + 1)
}

pub fn component_type(name: &str) -> Option<u32> {
    position("- uint int float", name)
}

/// The token that gives all four components of a view this type.
pub fn return_type(name: &str) -> Option<u32> {
    position("- unorm snorm int uint float mixed", name).map(|it| it * 0x1111)
}

/// The bits that a suffix or a keyword sets in the opcode token.
pub fn controls(mnemonic: &str, word: &str) -> Option<u32> {
    Some(match (mnemonic, word) {
        (_, "z") => 0,
        ("sync", "t") | ("sampleinfo", "uint") | (_, "refactoringAllowed") => 1 << 11,
        ("sync", "g") | ("resinfo", "uint") => 1 << 12,
        (_, "sat" | "ugroup" | "forceEarlyDepthStencil") => 1 << 13,
        (_, "uglobal") => 1 << 14,
        (_, "glc") => 1 << 16,
        (_, "rov") => 1 << 17,
        (_, "nz") => 1 << 18,
        _ => (CHOICES.iter().find_map(|list| position(list, word))? + 1) << 11,
    })
}

/// How many of the first operands have a write mask.
pub fn destinations(mnemonic: &str) -> usize {
    match mnemonic {
        "if" | "breakc" | "continuec" | "retc" | "callc" | "switch" | "case" | "discard" => 0,
        "sincos" | "imul" | "umul" | "udiv" | "uaddc" | "usubb" | "swapc" => 2,
        _ => 1 + usize::from(mnemonic.ends_with("_s")),
    }
}
