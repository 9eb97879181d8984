#include "support/suite.h"
#include <ptx/ptx.h>

static void check_form(ptx_form form)
{
    ck_assert_int_eq(ptx_form_from_name(ptx_form_name(form)), form);
    ck_assert(*ptx_form_mnemonic(form) && *ptx_form_summary(form));
    ptx_slot slot;
    for (size_t i = 0; (slot = ptx_form_slot(form, i)); i++) {
        ck_assert_int_eq(ptx_slot_from_name(ptx_slot_name(slot)), slot);
        ptx_modifier value = ptx_form_slot_value(form, slot, 0);
        ck_assert(value && ptx_modifier_from_name(ptx_modifier_name(value)) == value);
    }
    ptx_role role;
    for (size_t i = 0; (role = ptx_form_role(form, i)); i++)
        ck_assert(ptx_role_from_name(ptx_role_name(role)) == role && *ptx_form_role_text(form, role));
}

START_TEST(names_and_numbers_agree)
{
    size_t count = 0;
    for (; ptx_form_at(count); count++)
        check_form(ptx_form_at(count));
    ck_assert_uint_gt(count, 135);
}
END_TEST

START_TEST(describes_a_form)
{
    ck_assert_str_eq(ptx_form_mnemonic(PTX_FORM_ADD_INT), "add");
    ck_assert(ptx_form_slot_optional(PTX_FORM_LD, PTX_SLOT_SPACE));
    ck_assert(!ptx_form_slot_optional(PTX_FORM_LD, PTX_SLOT_TYPE));
    ck_assert(ptx_form_role_optional(PTX_FORM_SETP, PTX_ROLE_Q) && ptx_form_role_optional(PTX_FORM_SETP, PTX_ROLE_C));
    ck_assert(!ptx_form_role_optional(PTX_FORM_SETP, PTX_ROLE_A));
    ck_assert_ptr_nonnull(ptx_form_rule(PTX_FORM_LD, 0));
    ck_assert_uint_eq(ptx_modifier_bits(PTX_MOD_F16X2), 32);
    ck_assert_uint_eq(ptx_modifier_bits(PTX_MOD_GLOBAL), 0);
}
END_TEST

START_TEST(describes_gates)
{
    const char *condition;
    const ptx_gate *gate = ptx_form_gate(ptx_form_from_name("wgmma_fence"), 0, &condition);
    ck_assert_str_eq(condition, "");
    ck_assert_str_eq(ptx_gate_text(gate), "8.0 sm_90a");
    ck_assert(ptx_gate_allows(gate, PTX_VERSION(8, 0), "sm_90a"));
    ck_assert(!ptx_gate_allows(gate, PTX_VERSION(7, 8), "sm_90a"));
    ck_assert(!ptx_gate_allows(gate, PTX_VERSION(8, 0), "sm_90"));
}
END_TEST

START_TEST(lists_versions_targets_and_special_registers)
{
    ck_assert_uint_eq(ptx_version_at(0), PTX_VERSION(1, 0));
    ck_assert_uint_eq(ptx_version_cuda(PTX_VERSION(7, 8)), PTX_VERSION(11, 8));
    ck_assert_str_eq(ptx_target_at(0), "sm_10");
    ck_assert_uint_eq(ptx_target_version("sm_90a"), PTX_VERSION(8, 0));
    ck_assert_int_eq(*ptx_special_register_at(0), '%');
    ck_assert_int_eq(ptx_special_register_type("%clock64"), PTX_MOD_U64);
    ck_assert_uint_eq(ptx_special_register_vector("%tid"), 4);
    ck_assert(!ptx_gate_allows(ptx_special_register_gate("%clusterid"), PTX_VERSION(8, 0), "sm_80"));
    ck_assert(ptx_gate_allows(ptx_special_register_gate("%clusterid"), PTX_VERSION(8, 0), "sm_90"));
}
END_TEST

START_TEST(unknown_arguments_give_nothing)
{
    enum { FAR = 60000 };
    ck_assert(!ptx_form_name(PTX_FORM_NONE) && !ptx_form_name((ptx_form)FAR) && !ptx_form_mnemonic((ptx_form)FAR));
    ck_assert(!ptx_slot_name(PTX_SLOT_NONE) && !ptx_role_name((ptx_role)FAR) && !ptx_modifier_name((ptx_modifier)FAR));
    ck_assert(!ptx_form_from_name(NULL) && !ptx_slot_from_name("") && !ptx_role_from_name("?"));
    ck_assert(!ptx_modifier_from_name("f32") && !ptx_form_slot_value(PTX_FORM_LD, PTX_SLOT_CMP, 0));
    ck_assert(!ptx_form_gate(PTX_FORM_LD, FAR, NULL) && !ptx_gate_text(NULL) && !ptx_gate_allows(NULL, 800, "sm_80"));
    ck_assert(!ptx_version_at(FAR) && !ptx_version_cuda(799) && !ptx_target_at(FAR) && !ptx_target_version(NULL));
    ck_assert(!ptx_special_register_at(FAR) && !ptx_special_register_gate("%r1"));
}
END_TEST

TEST_SUITE(listing)
{
    tcase_add_test(tests, names_and_numbers_agree);
    tcase_add_test(tests, describes_a_form);
    tcase_add_test(tests, describes_gates);
    tcase_add_test(tests, lists_versions_targets_and_special_registers);
    tcase_add_test(tests, unknown_arguments_give_nothing);
}
