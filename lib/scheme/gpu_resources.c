#include "scheme/gpu_resources.h"

#include "scheme/resource_name.h"

static bool has_sign(const struct vendors *vendors, struct str resource, enum name_sign least)
{
    return str_matches_any(resource, vendors->found_resources) ||
           str_matches_any(resource, vendors->card_resources) ||
           resource_name_read(resource, vendors->domains).sign >= least;
}

bool is_named_as_gpu(const struct vendors *vendors, struct str resource)
{
    return has_sign(vendors, resource, NAME_SAYS_GPU);
}

bool may_be_gpu(const struct vendors *vendors, struct str resource)
{
    return has_sign(vendors, resource, NAME_IS_SILENT);
}

bool is_unlisted_gpu(const struct vendors *vendors, struct str resource)
{
    if (!str_has_any_of(resource, "/") || str_matches_any(resource, vendors->resources))
        return false;
    return str_matches_any(resource, vendors->sharing_resources)
               ? str_matches_any(resource, vendors->found_resources)
               : is_named_as_gpu(vendors, resource);
}

bool is_slot_resource(const struct vendors *vendors, struct str resource)
{
    return str_matches_any(resource, vendors->resources) || is_unlisted_gpu(vendors, resource);
}

bool resource_is_measure(const struct vendors *vendors, struct str resource)
{
    return !str_matches_any(resource, vendors->resources) &&
           resource_name_read(resource, vendors->domains).unit == UNIT_MEASURE;
}

bool is_of_another_maker(const struct vendors *vendors, struct str resource)
{
    struct str domain = resource_domain(resource);
    return str_matches_any(domain, vendors->domains) &&
           !str_matches_any(domain, vendors->rows.items[0].domains);
}
