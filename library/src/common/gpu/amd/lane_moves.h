// Reads lane ^ distance from register to register, where ds_bpermute would make a trip to the LDS.
// checks/isa/test_lanes.py follows the machine code's lanes.
#pragma once

// DPP controls, which pick the lane to read within a row of 16. None depends on a direction.
enum {
    DPP_XOR_1 = 0xb1,       // quad_perm:[1,0,3,2]
    DPP_XOR_2 = 0x4e,       // quad_perm:[2,3,0,1]
    DPP_XOR_3 = 0x1b,       // quad_perm:[3,2,1,0]
    DPP_XOR_7 = 0x141,      // row_half_mirror
    DPP_XOR_8 = 0x128,      // row_ror:8
    DPP_RDNA_XOR_4 = 0x164, // row_xmask:4, which gfx9 lacks
};

template <int CONTROL>
BT_DEVICE int move_in_row(int word)
{
    constexpr int ALL_ROWS = 0xf;
    constexpr int ALL_BANKS = 0xf;
    return __builtin_amdgcn_update_dpp(0, word, CONTROL, ALL_ROWS, ALL_BANKS, true);
}

// Between rows, gfx9's DPP only moves upwards, and a sum is wanted in its lowest lane.
BT_DEVICE bool is_near(int distance)
{
    return distance < 16 || (distance == 16 && wave_size() == 32);
}

// For a near distance.
BT_DEVICE int word_across(int word, int distance)
{
    switch (distance) {
    case 1:
        return move_in_row<DPP_XOR_1>(word);
    case 2:
        return move_in_row<DPP_XOR_2>(word);
#if defined(__GFX8__) || defined(__GFX9__) || !defined(__HIP_DEVICE_COMPILE__)
    case 4:
        return move_in_row<DPP_XOR_3>(move_in_row<DPP_XOR_7>(word));
#else
    case 4:
        return move_in_row<DPP_RDNA_XOR_4>(word);
    case 16: // each digit names the lane to read in the other row
        return (int)__builtin_amdgcn_permlanex16(word, word, 0x76543210, 0xfedcba98, false, false);
#endif
    default:
        return move_in_row<DPP_XOR_8>(word);
    }
}

template <typename Number>
BT_DEVICE Number wave_read_across(Number value, int distance)
{
    if (!is_near(distance)) {
        return wave_read(value, (afresh(thread_id()) & (wave_size() - 1)) ^ distance);
    }
    int words[sizeof(Number) / sizeof(int)];
    __builtin_memcpy(words, &value, sizeof value);
    BT_UNROLL
    for (int &word : words) {
        word = word_across(word, distance);
    }
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}
