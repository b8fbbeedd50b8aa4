"""Messages between a teacher and students, through a folder that they share.

    enigma-class.json                        the class's id
    enigma-from-students/KEY.KIND.json       each student writes only these
    enigma-to-students/KEY/KIND.json         the teacher writes these, and those in everyone/

A student's key is long and random. Where the system has Unix permissions, only the teacher can
list those two folders, so only a key's owner can find its files.
"""
