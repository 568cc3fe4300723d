resource "aws_instance" "web" {
  ami           = "ami-0bbb2222"
  instance_type = "t3.micro"
  tags          = { Name = "web" }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_cloudwatch_log_group" "audit" {
  name = "/audit/${aws_instance.web.tags.Name}"
}
