#include "scheme/resource_name.h"

/* Kubernetes' own limit, after the domain. */
#define LONGEST_NAME 63

/* The tables are of words, which are runs of letters, in lower case. */

/* The makers of GPUs make these too, and a network is often named after the GPUs that it serves. */
static const char *const other_devices[] = {
    "*nic",       "*nics",    "net",      "network*",   "rdma*", "*rdma",    "roce*",
    "sriov*",     "*sriov",   "mlnx*",    "mlx*",       "ib",    "*ibp",     "*ibs",
    "infiniband", "mellanox", "connectx", "cx",         "hca*",  "efa",      "eni",
    "eth",        "ens",      "enp",      "rail*",      "host",  "hostdev*", "bf",
    "bluefield",  "dpu",      "sf",       "gpudirect*", "gdr*",  "bridge",   "macvtap",
    "*switch",    "nvlink",   "imex",     "channel",    "audio", "usb",      "monitor*",
    "fpga",       "xilinx",   "ama",      "sev",        "sgx",   "qat",      "kvm",
    "vhost",      "fuse",     "tun",      NULL,
};

/* SR-IOV is a sign of a network card, but for Intel's virtual functions. */
static const char *const sriov_gpus[] = {"gpudevice", "sriovgpu", NULL};

static const char *const gpu_words[] = {
    "*gpu",   "*gpus",  "gpu*", "vgpu*",  "*cuda",   "directx",  "mig",
    "vram",   "tflops", "npu",  "vnpu",   "ppu",     "*xpu",     "*mlu",
    "*gcu",   "dcu*",   "hcu*", "ascend", "neuron*", "tesla",    "geforce",
    "quadro", "titan*", "rtx*", "gtx*",   "radeon",  "instinct", NULL,
};

/* Each is followed by the model's number, as in l40s, mi300x and the chip TU104. */
static const char *const model_letters[] = {
    "a",  "b",  "h",  "k",  "l",  "m",  "p",  "t",  "v",
    "ad", "ga", "gb", "gh", "gp", "gv", "tu", "mi", NULL,
};

static const char *const part_words[] = {
    "vgpu*", "sgpu", "qgpu", "cgpu",   "vnpu",   "vxpu",     "vmlu", "vdcu",
    "mig",   "mps",  "grid", "share*", "slice*", "replica*", "vf",   NULL,
};

/* A size or a profile follows a number: 20gb, 2c for Ascend's cores, 4q for a vGPU. */
static const char *const part_suffixes[] = {"g", "gb", "gi", "c", "q", NULL};

/* A counter is no slot either, nor the older name under which Neuron's devices come again. */
static const char *const measure_words[] = {
    "*mem",  "*memory", "vram",   "*core", "*cores", "compute",      "percent*", "ratio",
    "quota", "milli*",  "tflops", "tiles", "count*", "neurondevice", NULL,
};

/* A run of letters, with the digits on either side. */
struct word {
    struct str before, letters, after;
};

static bool is_no_letter_or_digit(char c)
{
    return !ascii_is_alphanumeric(c);
}

/* The digits after one word are those before the next. */
static struct word take_word(struct str *text)
{
    struct word word = {0};
    str_take_while(text, is_no_letter_or_digit);
    word.before = str_take_while(text, ascii_is_digit);
    word.letters = str_take_while(text, ascii_is_letter);
    word.after = str_take_while(&(struct str){text->ptr, text->len}, ascii_is_digit);
    return word;
}

static bool has_word(struct str text, const char *const *words)
{
    while (text.len)
        if (str_matches_any(take_word(&text).letters, words))
            return true;
    return false;
}

/* Empty if there is none. A low one is more likely that of a port, but for the T4, L4 and P4. */
static struct str model_number(struct str name)
{
    while (name.len) {
        struct word word = take_word(&name);
        if (!word.before.len && (word.after.len > 1 || str_is(word.after, "4")) &&
            str_matches_any(word.letters, model_letters))
            return word.after;
    }
    return (struct str){0};
}

/* "TESLA_V100_32GB" is a whole card, and "gpu-20gb" is not. */
static bool has_profile(struct str name)
{
    bool is_sized_model = model_number(name).len;
    while (name.len) {
        struct word word = take_word(&name);
        if (word.before.len && str_matches_any(word.letters, part_suffixes) &&
            !(is_sized_model && word.letters.ptr[0] == 'g'))
            return true;
    }
    return false;
}

static enum name_unit unit_of(struct str name)
{
    if (has_word(name, measure_words))
        return UNIT_MEASURE;
    return has_word(name, part_words) || has_word(name, sriov_gpus) || has_profile(name)
               ? UNIT_PART
               : UNIT_DEVICE;
}

static bool is_of_name(char c)
{
    return ascii_is_alphanumeric(c) || ascii_is_one_of(c, "-_.");
}

bool is_extended_resource_name(struct str resource)
{
    struct str domain = str_take_while(&resource, is_of_name);
    bool has_slash = str_take_one_of(&resource, "/");
    struct str name = str_take_while(&resource, is_of_name);
    return domain.len && has_slash && name.len && name.len <= LONGEST_NAME && !resource.len &&
           !str_matches(domain, "*kubernetes.io");
}

struct str resource_domain(struct str resource)
{
    str_cut(resource, '/', &resource, NULL);
    return resource;
}

bool resources_share_domain(struct str a, struct str b)
{
    return str_equal(resource_domain(a), resource_domain(b));
}

/* In a maker's domain, a card's number will do, or the capitals in which KubeVirt's plugins write
 * what the PCI database calls it. Elsewhere it takes a name as well known as h100. */
static bool is_model(struct str name, bool has_capitals, bool is_of_maker)
{
    struct str number = model_number(name);
    if (!is_of_maker)
        return number.len == 3 && str_ends_with(number, STR("00"));
    return number.len || has_capitals || take_word(&name).before.len == 4;
}

static enum name_sign sign_of(struct str domain, struct str name, bool has_capitals,
                              const char *const *domains)
{
    bool is_of_maker = str_matches_any(domain, domains) || has_word(domain, PATTERNS("*gpu"));
    if (has_word(name, sriov_gpus))
        return NAME_SAYS_GPU;
    if (has_word(name, other_devices) || has_word(domain, PATTERNS("network*", "rdma")))
        return NAME_RULES_OUT;
    if (has_word(name, gpu_words) || has_word(domain, PATTERNS("mig")) ||
        is_model(name, has_capitals, is_of_maker))
        return NAME_SAYS_GPU;
    return is_of_maker || has_capitals || model_number(name).len ||
                   has_word(name, PATTERNS("accel*", "card*"))
               ? NAME_SUGGESTS
               : NAME_IS_SILENT;
}

struct resource_name resource_name_read(struct str resource, const char *const *domains)
{
    struct str domain, written;
    if (!str_cut(resource, '/', &domain, &written) || !is_extended_resource_name(resource))
        return (struct resource_name){NAME_RULES_OUT, UNIT_DEVICE};
    char lower[LONGEST_NAME];
    for (size_t i = 0; i < written.len; i++)
        lower[i] = ascii_lower(written.ptr[i]);
    struct str name = {lower, written.len};
    return (struct resource_name){sign_of(domain, name, !str_equal(name, written), domains),
                                  unit_of(name)};
}
