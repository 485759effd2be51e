/* Where things are kept that can be made again. */
#ifndef SUPPORT_CACHE_H
#define SUPPORT_CACHE_H

/* The path of gameplay/NAME in the user's XDG cache folder, for the caller to free. Missing folders
 * are made, for this user alone. NULL if there is no such folder to be had. */
char *cache_folder(const char *name);

#endif
