/* Where things are kept that can be made again. Any number of processes and threads may share it,
 * so an entry is written as a draft and renamed, and may vanish at any time.
 *
 * An entry's name is 16 or more hexadecimal digits, with or without ".so". A draft is a file or a
 * folder with such a name and more after it, or one that support/output.h made. Other files are
 * left alone. */
#ifndef SUPPORT_CACHE_H
#define SUPPORT_CACHE_H

enum { CACHE_FOLDER_MEGABYTES = 128, CACHE_DRAFT_SECONDS = 3600 };

/* The path of gameplay/NAME in the user's XDG cache folder, for the caller to free. Missing folders
 * are made, for this user alone. NULL if there is no such folder to be had. */
char *cache_folder(const char *name);

/* Call it after reading an entry, to keep it from being trimmed. */
void cache_note_use(const char *path);
/* Call it after adding an entry. It removes the least recently used until the rest fit in
 * CACHE_FOLDER_MEGABYTES, and drafts older than CACHE_DRAFT_SECONDS. What it cannot do, for want of
 * memory too, is left for the next time. */
void cache_trim(const char *folder);

#endif
