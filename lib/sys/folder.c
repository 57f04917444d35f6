#include "sys/folder.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

struct walk {
    struct arena *arena;
    bool (*is_wanted)(struct str name);
    str_list *paths;
    struct err *err;
};

bool folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool read_names(const struct walk *walk, struct str path, str_list *names)
{
    DIR *folder = opendir(path.ptr);
    for (const struct dirent *entry; folder && (errno = 0, entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            VEC_PUSH(walk->arena, names, str_copy(walk->arena, str_from(entry->d_name)));
    int fault = errno;
    if (folder)
        closedir(folder);
    VEC_SORT(names, str_compare_items);
    return !fault || err_set(walk->err, ERR_SYSTEM, "reading %s: %s", path.ptr, strerror(fault));
}

static bool descend(const struct walk *walk, struct str path, unsigned depth)
{
    str_list names = {0};
    if (depth > FOLDER_MAX_DEPTH)
        return err_set(walk->err, ERR_LIMIT, "reading %s: it is more than %d folders deep",
                       path.ptr, FOLDER_MAX_DEPTH);
    if (!read_names(walk, path, &names))
        return false;
    str_strip_suffix(&path, STR("/"));
    FOR_EACH (const struct str, name, names) {
        struct str inner = str_format(walk->arena, "%.*s/%s", STR_ARG(path), name->ptr);
        if (folder_exists(inner.ptr)) {
            if (!descend(walk, inner, depth + 1))
                return false;
        } else if (walk->is_wanted(*name)) {
            VEC_PUSH(walk->arena, walk->paths, inner);
        }
    }
    return true;
}

bool folder_list(struct arena *arena, struct str path, bool (*is_wanted)(struct str name),
                 str_list *paths, struct err *err)
{
    return descend(&(struct walk){arena, is_wanted, paths, err}, str_copy(arena, path), 0);
}
