"""One thin cog per family of commands: options in, one call, a reply out."""
