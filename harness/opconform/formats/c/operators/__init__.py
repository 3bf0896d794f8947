"""The entries of `C_FORMS`, in a module for each family of operators."""
