! Baton's preconditioner object for Fortran 2018, over baton/precond.h. Indices count from 1.
!
! Matrices and their later values are in host memory. Vectors are in the back end's: on a GPU, pass
! their device addresses. Without `stat`, a failure stops the program with its cause.
module baton
    use, intrinsic :: iso_c_binding
    implicit none
    private
    public :: baton_backend

    integer, parameter, public :: BATON_SUCCESS = 0, BATON_INVALID_INPUT = 1, BATON_BREAKDOWN = 2, &
        BATON_OUT_OF_MEMORY = 3, BATON_NOT_AVAILABLE = 4, BATON_DEVICE_FAILURE = 5
    integer(c_int), parameter :: DOUBLE = 0, FLOAT = 1, DOUBLE_COMPLEX = 2, FLOAT_COMPLEX = 3

    ! Like a pointer, it is shared by assignment, and is destroyed once.
    type, public :: baton_precond
        private
        type(c_ptr) :: object = c_null_ptr
        integer(c_int) :: value_type = DOUBLE
        integer(c_int64_t) :: rows = 0, value_count = 0
        character(:), allocatable :: cause
    contains
        ! create(row_starts, columns, values [, options, block_size, by_columns, stream, stat])
        generic :: create => create_d32, create_s32, create_z32, create_c32, &
            create_d64, create_s64, create_z64, create_c64
        ! apply(r, z [, trans, stream, stat]), for a vector or one in each column
        generic :: apply => apply_d, apply_s, apply_z, apply_c
        ! update(values [, stream, stat])
        generic :: update => update_d, update_s, update_z, update_c
        procedure :: summary, last_error, c_object, destroy
        procedure, private :: create_d32, create_s32, create_z32, create_c32
        procedure, private :: create_d64, create_s64, create_z64, create_c64
        procedure, private :: apply_d, apply_s, apply_z, apply_c
        procedure, private :: update_d, update_s, update_z, update_c
    end type

    type, bind(c) :: c_matrix
        integer(c_int64_t) :: rows = 0
        type(c_ptr) :: row_starts = c_null_ptr, columns = c_null_ptr, values = c_null_ptr
        integer(c_int) :: value_type = DOUBLE, index_bits = 32, base = 1, block_size = 1
        integer(c_int) :: column_major_blocks = 1, stored = 0, by_columns = 0, on_host = 1
        type(c_ptr) :: permutation = c_null_ptr
        integer(c_int64_t) :: reserved(12) = 0
    end type

    interface
        integer(c_int) function baton_precond_create(object, matrix, options, stream) bind(c)
            import
            type(c_ptr), intent(out) :: object
            type(c_matrix), intent(in) :: matrix
            character(kind=c_char), intent(in) :: options(*)
            type(c_ptr), value :: stream
        end function

        integer(c_int) function baton_precond_solve(object, part, operation, count, r, r_stride, &
                                                    z, z_stride, stream) bind(c)
            import
            type(c_ptr), value :: object, r, z, stream
            integer(c_int), value :: part, operation
            integer(c_int64_t), value :: count, r_stride, z_stride
        end function

        integer(c_int) function baton_precond_update(object, values, stream) bind(c)
            import
            type(c_ptr), value :: object, values, stream
        end function

        integer(c_int) function baton_precond_get_info(object, info, stream) bind(c)
            import
            type(c_ptr), value :: object, stream
            type(c_ptr), intent(out) :: info
        end function

        integer(c_int) function baton_precond_destroy(object) bind(c)
            import
            type(c_ptr), value :: object
        end function

        type(c_ptr) function baton_last_error() bind(c)
            import
        end function

        type(c_ptr) function baton_precond_backend() bind(c)
            import
        end function

        integer(c_size_t) function strlen(text) bind(c)
            import
            type(c_ptr), value :: text
        end function
    end interface

contains

    ! "cpu", "cuda", "hip" or "emu".
    function baton_backend() result(name)
        character(:), allocatable :: name
        name = from_c(baton_precond_backend())
    end function

    ! What was chosen, in a line. It is empty before `create`.
    function summary(m) result(text)
        class(baton_precond), intent(in) :: m
        character(:), allocatable :: text
        type(c_ptr) :: info
        type(c_ptr), pointer :: first_member
        integer(c_int) :: ignored ! it would repeat the failure of the latest update
        text = ""
        if (.not. c_associated(m%object)) return
        ignored = baton_precond_get_info(m%object, info, c_null_ptr)
        if (.not. c_associated(info)) return
        call c_f_pointer(info, first_member)
        text = from_c(first_member)
    end function

    ! The cause of this object's latest failure.
    function last_error(m) result(text)
        class(baton_precond), intent(in) :: m
        character(:), allocatable :: text
        text = ""
        if (allocated(m%cause)) text = m%cause
    end function

    ! The baton_precond *, for the rest of the C interface.
    type(c_ptr) function c_object(m)
        class(baton_precond), intent(in) :: m
        c_object = m%object
    end function

    subroutine destroy(m)
        class(baton_precond), intent(inout) :: m
        call report(m, baton_precond_destroy(m%object))
        m%object = c_null_ptr
    end subroutine

    function from_c(address) result(text)
        type(c_ptr), intent(in) :: address
        character(:), allocatable :: text
        character(kind=c_char), pointer :: letters(:)
        call c_f_pointer(address, letters, [strlen(address)])
        allocate (character(size(letters)) :: text)
        text = transfer(letters, text)
    end function

    type(c_ptr) function address_of(array)
        type(*), intent(in), target :: array(..)
        address_of = c_null_ptr
        if (size(array, kind=c_int64_t) > 0) address_of = c_loc(array)
    end function

    type(c_ptr) function or_null(stream)
        type(c_ptr), intent(in), optional :: stream
        or_null = c_null_ptr
        if (present(stream)) or_null = stream
    end function

    subroutine fail(m, status, cause, stat)
        class(baton_precond), intent(inout) :: m
        integer, intent(in) :: status
        character(*), intent(in) :: cause
        integer, intent(out), optional :: stat
        m%cause = cause
        if (.not. present(stat)) error stop "baton: "//cause
        stat = status
    end subroutine

    subroutine report(m, status, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int), intent(in) :: status
        integer, intent(out), optional :: stat
        if (present(stat)) stat = BATON_SUCCESS
        if (status /= BATON_SUCCESS) call fail(m, int(status), from_c(baton_last_error()), stat)
    end subroutine

    ! Empty if there is none.
    function fault_of_use(m, value_type) result(fault)
        class(baton_precond), intent(in) :: m
        integer(c_int), intent(in) :: value_type
        character(:), allocatable :: fault
        fault = ""
        if (value_type /= m%value_type) fault = "the type differs from that of the matrix"
        if (.not. c_associated(m%object)) fault = "the preconditioner has not been created"
    end function

    ! `entries` is the count that the row starts give.
    subroutine create_any(m, value_type, index_bits, entries, row_starts, columns, values, &
                          options, block_size, by_columns, stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int), intent(in) :: value_type, index_bits
        integer(c_int64_t), intent(in) :: entries
        type(*), intent(in), target :: row_starts(..), columns(..), values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        type(c_matrix) :: a
        character(:), allocatable :: words
        integer(c_int64_t) :: block_values

        call m%destroy()
        a = c_matrix(size(row_starts, kind=c_int64_t) - 1, address_of(row_starts), &
                     address_of(columns), address_of(values), value_type, index_bits)
        if (present(block_size)) a%block_size = block_size
        if (present(by_columns)) a%by_columns = merge(1, 0, by_columns)
        words = c_null_char
        if (present(options)) words = options//c_null_char
        block_values = int(a%block_size, c_int64_t)**2

        if (a%rows < 0) then
            call fail(m, BATON_INVALID_INPUT, "row_starts is empty", stat)
        else if (a%block_size < 1) then
            call fail(m, BATON_INVALID_INPUT, "block_size is not positive", stat)
        else if (entries > size(columns, kind=c_int64_t)) then
            call fail(m, BATON_INVALID_INPUT, "columns is shorter than row_starts says", stat)
        else if (entries > size(values, kind=c_int64_t)/block_values) then
            call fail(m, BATON_INVALID_INPUT, "values is shorter than row_starts says", stat)
        else
            m%value_type = value_type
            m%rows = a%rows*a%block_size
            m%value_count = entries*block_values
            call report(m, baton_precond_create(m%object, a, words, or_null(stream)), stat)
        end if
    end subroutine

    subroutine apply_any(m, value_type, r, z, trans, stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int), intent(in) :: value_type
        type(*), intent(in), target :: r(..)
        type(*), intent(inout), target :: z(..)
        character, intent(in), optional :: trans
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        integer(c_int), parameter :: BOTH_PARTS = 0
        integer(c_int) :: operation
        integer(c_int64_t) :: count

        operation = 0
        if (present(trans)) operation = max(index("NTC", trans), index("ntc", trans)) - 1
        if (fault_of_use(m, value_type) /= "") then
            call fail(m, BATON_INVALID_INPUT, fault_of_use(m, value_type), stat)
        else if (operation < 0) then
            call fail(m, BATON_INVALID_INPUT, "trans is not N, T or C", stat)
        else if (rank(r) < 1 .or. rank(r) > 2 .or. rank(z) /= rank(r)) then
            call fail(m, BATON_INVALID_INPUT, "r and z must both have rank 1 or rank 2", stat)
        else if (size(r, 1, c_int64_t) /= m%rows .or. any(shape(z) /= shape(r))) then
            call fail(m, BATON_INVALID_INPUT, "r and z need one shape, of the matrix's rows", stat)
        else
            count = size(r, kind=c_int64_t)/max(m%rows, 1_c_int64_t)
            call report(m, baton_precond_solve(m%object, BOTH_PARTS, operation, count, &
                                               address_of(r), m%rows, address_of(z), m%rows, &
                                               or_null(stream)), stat)
        end if
    end subroutine

    subroutine update_any(m, value_type, values, stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int), intent(in) :: value_type
        type(*), intent(in), target :: values(..)
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        if (fault_of_use(m, value_type) /= "") then
            call fail(m, BATON_INVALID_INPUT, fault_of_use(m, value_type), stat)
        else if (size(values, kind=c_int64_t) < m%value_count) then
            call fail(m, BATON_INVALID_INPUT, "values is shorter than the matrix's", stat)
        else
            call report(m, baton_precond_update(m%object, address_of(values), or_null(stream)), &
                        stat)
        end if
    end subroutine

    integer(c_int64_t) function entries32(row_starts) result(entries)
        integer(c_int32_t), intent(in) :: row_starts(:)
        entries = 0
        if (size(row_starts) > 0) entries = max(row_starts(size(row_starts)), 1_c_int32_t) - 1
    end function

    integer(c_int64_t) function entries64(row_starts) result(entries)
        integer(c_int64_t), intent(in) :: row_starts(:)
        entries = 0
        if (size(row_starts) > 0) entries = max(row_starts(size(row_starts)), 1_c_int64_t) - 1
    end function

    ! The rest only gives those three their types, since Fortran has no templates.

    subroutine create_d32(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int32_t), intent(in), contiguous :: row_starts(:), columns(:)
        real(c_double), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, DOUBLE, 32_c_int, entries32(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine create_s32(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int32_t), intent(in), contiguous :: row_starts(:), columns(:)
        real(c_float), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, FLOAT, 32_c_int, entries32(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine create_z32(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int32_t), intent(in), contiguous :: row_starts(:), columns(:)
        complex(c_double_complex), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, DOUBLE_COMPLEX, 32_c_int, entries32(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine create_c32(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int32_t), intent(in), contiguous :: row_starts(:), columns(:)
        complex(c_float_complex), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, FLOAT_COMPLEX, 32_c_int, entries32(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine create_d64(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int64_t), intent(in), contiguous :: row_starts(:), columns(:)
        real(c_double), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, DOUBLE, 64_c_int, entries64(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine create_s64(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int64_t), intent(in), contiguous :: row_starts(:), columns(:)
        real(c_float), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, FLOAT, 64_c_int, entries64(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine create_z64(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int64_t), intent(in), contiguous :: row_starts(:), columns(:)
        complex(c_double_complex), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, DOUBLE_COMPLEX, 64_c_int, entries64(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine create_c64(m, row_starts, columns, values, options, block_size, by_columns, &
                          stream, stat)
        class(baton_precond), intent(inout) :: m
        integer(c_int64_t), intent(in), contiguous :: row_starts(:), columns(:)
        complex(c_float_complex), intent(in), contiguous :: values(..)
        character(*), intent(in), optional :: options
        integer, intent(in), optional :: block_size
        logical, intent(in), optional :: by_columns
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call create_any(m, FLOAT_COMPLEX, 64_c_int, entries64(row_starts), row_starts, columns, &
                        values, options, block_size, by_columns, stream, stat)
    end subroutine

    subroutine apply_d(m, r, z, trans, stream, stat)
        class(baton_precond), intent(inout) :: m
        real(c_double), intent(in), contiguous :: r(..)
        real(c_double), intent(out), contiguous :: z(..)
        character, intent(in), optional :: trans
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call apply_any(m, DOUBLE, r, z, trans, stream, stat)
    end subroutine

    subroutine apply_s(m, r, z, trans, stream, stat)
        class(baton_precond), intent(inout) :: m
        real(c_float), intent(in), contiguous :: r(..)
        real(c_float), intent(out), contiguous :: z(..)
        character, intent(in), optional :: trans
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call apply_any(m, FLOAT, r, z, trans, stream, stat)
    end subroutine

    subroutine apply_z(m, r, z, trans, stream, stat)
        class(baton_precond), intent(inout) :: m
        complex(c_double_complex), intent(in), contiguous :: r(..)
        complex(c_double_complex), intent(out), contiguous :: z(..)
        character, intent(in), optional :: trans
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call apply_any(m, DOUBLE_COMPLEX, r, z, trans, stream, stat)
    end subroutine

    subroutine apply_c(m, r, z, trans, stream, stat)
        class(baton_precond), intent(inout) :: m
        complex(c_float_complex), intent(in), contiguous :: r(..)
        complex(c_float_complex), intent(out), contiguous :: z(..)
        character, intent(in), optional :: trans
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call apply_any(m, FLOAT_COMPLEX, r, z, trans, stream, stat)
    end subroutine

    subroutine update_d(m, values, stream, stat)
        class(baton_precond), intent(inout) :: m
        real(c_double), intent(in), contiguous :: values(..)
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call update_any(m, DOUBLE, values, stream, stat)
    end subroutine

    subroutine update_s(m, values, stream, stat)
        class(baton_precond), intent(inout) :: m
        real(c_float), intent(in), contiguous :: values(..)
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call update_any(m, FLOAT, values, stream, stat)
    end subroutine

    subroutine update_z(m, values, stream, stat)
        class(baton_precond), intent(inout) :: m
        complex(c_double_complex), intent(in), contiguous :: values(..)
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call update_any(m, DOUBLE_COMPLEX, values, stream, stat)
    end subroutine

    subroutine update_c(m, values, stream, stat)
        class(baton_precond), intent(inout) :: m
        complex(c_float_complex), intent(in), contiguous :: values(..)
        type(c_ptr), intent(in), optional :: stream
        integer, intent(out), optional :: stat
        call update_any(m, FLOAT_COMPLEX, values, stream, stat)
    end subroutine
end module
