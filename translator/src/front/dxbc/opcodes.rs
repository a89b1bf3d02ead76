//! Every instruction of Shader Model 4.0 to 5.1.
//!
//! A row is: opcode, name, mnemonic, the operands that receive a result, and the other operands.
//! A declaration has a layout of its own, so it counts none.

macro_rules! opcodes {
    ($($number:literal $name:ident $mnemonic:literal $results:literal $sources:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Opcode {
            $($name = $number,)*
        }

        impl Opcode {
            pub fn from_number(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub fn mnemonic(self) -> &'static str {
                match self {
                    $(Self::$name => $mnemonic,)*
                }
            }

            pub fn is_declaration(self) -> bool {
                match self {
                    $(Self::$name => const { matches!($mnemonic.as_bytes(), [b'd', b'c', b'l', ..] | b"hs_decls") },)*
                }
            }

            pub fn result_count(self) -> usize {
                match self {
                    $(Self::$name => $results,)*
                }
            }

            pub fn operand_count(self) -> usize {
                match self {
                    $(Self::$name => $results + $sources,)*
                }
            }
        }
    };
}

opcodes! {
    0 Add "add" 1 2;
    1 And "and" 1 2;
    2 Break "break" 0 0;
    3 Breakc "breakc" 0 1;
    4 Call "call" 0 1;
    5 Callc "callc" 0 2;
    6 Case "case" 0 1;
    7 Continue "continue" 0 0;
    8 Continuec "continuec" 0 1;
    9 Cut "cut" 0 0;
    10 Default "default" 0 0;
    11 DerivRtx "deriv_rtx" 1 1;
    12 DerivRty "deriv_rty" 1 1;
    13 Discard "discard" 0 1;
    14 Div "div" 1 2;
    15 Dp2 "dp2" 1 2;
    16 Dp3 "dp3" 1 2;
    17 Dp4 "dp4" 1 2;
    18 Else "else" 0 0;
    19 Emit "emit" 0 0;
    20 EmitThenCut "emit_then_cut" 0 0;
    21 Endif "endif" 0 0;
    22 Endloop "endloop" 0 0;
    23 Endswitch "endswitch" 0 0;
    24 Eq "eq" 1 2;
    25 Exp "exp" 1 1;
    26 Frc "frc" 1 1;
    27 Ftoi "ftoi" 1 1;
    28 Ftou "ftou" 1 1;
    29 Ge "ge" 1 2;
    30 Iadd "iadd" 1 2;
    31 If "if" 0 1;
    32 Ieq "ieq" 1 2;
    33 Ige "ige" 1 2;
    34 Ilt "ilt" 1 2;
    35 Imad "imad" 1 3;
    36 Imax "imax" 1 2;
    37 Imin "imin" 1 2;
    38 Imul "imul" 2 2;
    39 Ine "ine" 1 2;
    40 Ineg "ineg" 1 1;
    41 Ishl "ishl" 1 2;
    42 Ishr "ishr" 1 2;
    43 Itof "itof" 1 1;
    44 Label "label" 0 1;
    45 Ld "ld" 1 2;
    46 Ld2dms "ld2dms" 1 3;
    47 Log "log" 1 1;
    48 Loop "loop" 0 0;
    49 Lt "lt" 1 2;
    50 Mad "mad" 1 3;
    51 Min "min" 1 2;
    52 Max "max" 1 2;
    53 CustomData "dcl_immediateConstantBuffer" 0 0;
    54 Mov "mov" 1 1;
    55 Movc "movc" 1 3;
    56 Mul "mul" 1 2;
    57 Ne "ne" 1 2;
    58 Nop "nop" 0 0;
    59 Not "not" 1 1;
    60 Or "or" 1 2;
    61 Resinfo "resinfo" 1 2;
    62 Ret "ret" 0 0;
    63 Retc "retc" 0 1;
    64 RoundNe "round_ne" 1 1;
    65 RoundNi "round_ni" 1 1;
    66 RoundPi "round_pi" 1 1;
    67 RoundZ "round_z" 1 1;
    68 Rsq "rsq" 1 1;
    69 Sample "sample" 1 3;
    70 SampleC "sample_c" 1 4;
    71 SampleCLz "sample_c_lz" 1 4;
    72 SampleL "sample_l" 1 4;
    73 SampleD "sample_d" 1 5;
    74 SampleB "sample_b" 1 4;
    75 Sqrt "sqrt" 1 1;
    76 Switch "switch" 0 1;
    77 Sincos "sincos" 2 1;
    78 Udiv "udiv" 2 2;
    79 Ult "ult" 1 2;
    80 Uge "uge" 1 2;
    81 Umul "umul" 2 2;
    82 Umad "umad" 1 3;
    83 Umax "umax" 1 2;
    84 Umin "umin" 1 2;
    85 Ushr "ushr" 1 2;
    86 Utof "utof" 1 1;
    87 Xor "xor" 1 2;
    88 DclResource "dcl_resource" 0 0;
    89 DclConstantBuffer "dcl_constantBuffer" 0 0;
    90 DclSampler "dcl_sampler" 0 0;
    91 DclIndexRange "dcl_indexRange" 0 0;
    92 DclOutputTopology "dcl_outputTopology" 0 0;
    93 DclInputPrimitive "dcl_inputPrimitive" 0 0;
    94 DclMaxOutputVertexCount "dcl_maxOutputVertexCount" 0 0;
    95 DclInput "dcl_input" 0 0;
    96 DclInputSgv "dcl_input_sgv" 0 0;
    97 DclInputSiv "dcl_input_siv" 0 0;
    98 DclInputPs "dcl_input_ps" 0 0;
    99 DclInputPsSgv "dcl_input_ps_sgv" 0 0;
    100 DclInputPsSiv "dcl_input_ps_siv" 0 0;
    101 DclOutput "dcl_output" 0 0;
    102 DclOutputSgv "dcl_output_sgv" 0 0;
    103 DclOutputSiv "dcl_output_siv" 0 0;
    104 DclTemps "dcl_temps" 0 0;
    105 DclIndexableTemp "dcl_indexableTemp" 0 0;
    106 DclGlobalFlags "dcl_globalFlags" 0 0;
    108 Lod "lod" 1 3;
    109 Gather4 "gather4" 1 3;
    110 Samplepos "samplepos" 1 2;
    111 Sampleinfo "sampleinfo" 1 1;
    113 HsDecls "hs_decls" 0 0;
    114 HsControlPointPhase "hs_control_point_phase" 0 0;
    115 HsForkPhase "hs_fork_phase" 0 0;
    116 HsJoinPhase "hs_join_phase" 0 0;
    117 EmitStream "emit_stream" 0 1;
    118 CutStream "cut_stream" 0 1;
    119 EmitThenCutStream "emit_then_cut_stream" 0 1;
    120 Fcall "fcall" 0 0;
    121 Bufinfo "bufinfo" 1 1;
    122 DerivRtxCoarse "deriv_rtx_coarse" 1 1;
    123 DerivRtxFine "deriv_rtx_fine" 1 1;
    124 DerivRtyCoarse "deriv_rty_coarse" 1 1;
    125 DerivRtyFine "deriv_rty_fine" 1 1;
    126 Gather4C "gather4_c" 1 4;
    127 Gather4Po "gather4_po" 1 4;
    128 Gather4PoC "gather4_po_c" 1 5;
    129 Rcp "rcp" 1 1;
    130 F32tof16 "f32tof16" 1 1;
    131 F16tof32 "f16tof32" 1 1;
    132 Uaddc "uaddc" 2 2;
    133 Usubb "usubb" 2 2;
    134 Countbits "countbits" 1 1;
    135 FirstbitHi "firstbit_hi" 1 1;
    136 FirstbitLo "firstbit_lo" 1 1;
    137 FirstbitShi "firstbit_shi" 1 1;
    138 Ubfe "ubfe" 1 3;
    139 Ibfe "ibfe" 1 3;
    140 Bfi "bfi" 1 4;
    141 Bfrev "bfrev" 1 1;
    142 Swapc "swapc" 2 3;
    143 DclStream "dcl_stream" 0 0;
    144 DclFunctionBody "dcl_function_body" 0 0;
    145 DclFunctionTable "dcl_function_table" 0 0;
    146 DclInterface "dcl_interface" 0 0;
    147 DclInputControlPointCount "dcl_input_control_point_count" 0 0;
    148 DclOutputControlPointCount "dcl_output_control_point_count" 0 0;
    149 DclTessellatorDomain "dcl_tessellator_domain" 0 0;
    150 DclTessellatorPartitioning "dcl_tessellator_partitioning" 0 0;
    151 DclTessellatorOutputPrimitive "dcl_tessellator_output_primitive" 0 0;
    152 DclHsMaxTessfactor "dcl_hs_max_tessfactor" 0 0;
    153 DclHsForkPhaseInstanceCount "dcl_hs_fork_phase_instance_count" 0 0;
    154 DclHsJoinPhaseInstanceCount "dcl_hs_join_phase_instance_count" 0 0;
    155 DclThreadGroup "dcl_thread_group" 0 0;
    156 DclUavTyped "dcl_uav_typed" 0 0;
    157 DclUavRaw "dcl_uav_raw" 0 0;
    158 DclUavStructured "dcl_uav_structured" 0 0;
    159 DclTgsmRaw "dcl_tgsm_raw" 0 0;
    160 DclTgsmStructured "dcl_tgsm_structured" 0 0;
    161 DclResourceRaw "dcl_resource_raw" 0 0;
    162 DclResourceStructured "dcl_resource_structured" 0 0;
    163 LdUavTyped "ld_uav_typed" 1 2;
    164 StoreUavTyped "store_uav_typed" 0 3;
    165 LdRaw "ld_raw" 1 2;
    166 StoreRaw "store_raw" 0 3;
    167 LdStructured "ld_structured" 1 3;
    168 StoreStructured "store_structured" 0 4;
    169 AtomicAnd "atomic_and" 0 3;
    170 AtomicOr "atomic_or" 0 3;
    171 AtomicXor "atomic_xor" 0 3;
    172 AtomicCmpStore "atomic_cmp_store" 0 4;
    173 AtomicIadd "atomic_iadd" 0 3;
    174 AtomicImax "atomic_imax" 0 3;
    175 AtomicImin "atomic_imin" 0 3;
    176 AtomicUmax "atomic_umax" 0 3;
    177 AtomicUmin "atomic_umin" 0 3;
    178 ImmAtomicAlloc "imm_atomic_alloc" 1 1;
    179 ImmAtomicConsume "imm_atomic_consume" 1 1;
    180 ImmAtomicIadd "imm_atomic_iadd" 1 3;
    181 ImmAtomicAnd "imm_atomic_and" 1 3;
    182 ImmAtomicOr "imm_atomic_or" 1 3;
    183 ImmAtomicXor "imm_atomic_xor" 1 3;
    184 ImmAtomicExch "imm_atomic_exch" 1 3;
    185 ImmAtomicCmpExch "imm_atomic_cmp_exch" 1 4;
    186 ImmAtomicImax "imm_atomic_imax" 1 3;
    187 ImmAtomicImin "imm_atomic_imin" 1 3;
    188 ImmAtomicUmax "imm_atomic_umax" 1 3;
    189 ImmAtomicUmin "imm_atomic_umin" 1 3;
    190 Sync "sync" 0 0;
    191 Dadd "dadd" 1 2;
    192 Dmax "dmax" 1 2;
    193 Dmin "dmin" 1 2;
    194 Dmul "dmul" 1 2;
    195 Deq "deq" 1 2;
    196 Dge "dge" 1 2;
    197 Dlt "dlt" 1 2;
    198 Dne "dne" 1 2;
    199 Dmov "dmov" 1 1;
    200 Dmovc "dmovc" 1 3;
    201 Dtof "dtof" 1 1;
    202 Ftod "ftod" 1 1;
    203 EvalSnapped "eval_snapped" 1 2;
    204 EvalSampleIndex "eval_sample_index" 1 2;
    205 EvalCentroid "eval_centroid" 1 1;
    206 DclGsInstances "dcl_gsInstances" 0 0;
    207 Abort "abort" 0 0;
    208 DebugBreak "debug_break" 0 0;
    210 Ddiv "ddiv" 1 2;
    211 Dfma "dfma" 1 3;
    212 Drcp "drcp" 1 1;
    213 Msad "msad" 1 3;
    214 Dtoi "dtoi" 1 1;
    215 Dtou "dtou" 1 1;
    216 Itod "itod" 1 1;
    217 Utod "utod" 1 1;
    219 Gather4Status "gather4_s" 2 3;
    220 Gather4CStatus "gather4_c_s" 2 4;
    221 Gather4PoStatus "gather4_po_s" 2 4;
    222 Gather4PoCStatus "gather4_po_c_s" 2 5;
    223 LdStatus "ld_s" 2 2;
    224 Ld2dmsStatus "ld2dms_s" 2 3;
    225 LdUavTypedStatus "ld_uav_typed_s" 2 2;
    226 LdRawStatus "ld_raw_s" 2 2;
    227 LdStructuredStatus "ld_structured_s" 2 3;
    228 SampleLStatus "sample_l_s" 2 4;
    229 SampleCLzStatus "sample_c_lz_s" 2 4;
    230 SampleClampStatus "sample_cl_s" 2 4;
    231 SampleBClampStatus "sample_b_cl_s" 2 5;
    232 SampleDClampStatus "sample_d_cl_s" 2 6;
    233 SampleCClampStatus "sample_c_cl_s" 2 5;
    234 CheckAccessFullyMapped "check_access_fully_mapped" 1 1;
}
